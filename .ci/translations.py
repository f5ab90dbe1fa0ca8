"""Keeps the template, and each language's .po and .mo, in step with the English in the source.

python .ci/translations.py            rewrite them. A new sentence then waits in each .po for its translation.
python .ci/translations.py --check    change nothing, and fail if a file is stale or a language lacks a sentence
"""

import gettext
import io
import re
import sys
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

import hearts
from hearts import Card, Suit, catalogue, messages
from hearts._language.wording import kind_of
from hearts.messages._vocabulary import SYNONYMS, Word

SOURCE = Path(hearts.__file__).parent
LOCALE = SOURCE / "messages" / "locale"
#: Each function that takes templates, and which of its arguments they are. `about` takes two.
KEYWORDS = [{"Text": None, "gettext_noop": None, "tell": None, "plural": (1, 2), "about": (2,)}, {"about": (3,)}]
OPTIONS = ["add", "subtract", "pass", "left", "right", "across", "hold", "scatter", "mix", "keeper"]
HEADER = """\
# The sentences of hearts-rules, under the same licence.
# Keep each {blank} as it is, with any :or. A {card} comes with its article, and {card:capital} starts a sentence.
# A translation that starts with {card} gets its capital letter by itself.
# Keep a module's name (Kitty, Moon()) and a 'quoted_choice' as they are: a form shows them as their labels.
# A {name} is never the reader: each sentence about the reader is a message of its own.
# A {side} is the message "left" or "right", and {ways} adds "across"."""


def vocabulary():
    """The words that are looked up by value, and so appear in no call: each with its context and a note."""
    cards = [Card.from_index(index) for index in range(108)]
    yield from ((str(suit), "suit", None) for suit in Suit)
    yield from ((card.name, "card", None) for card in cards if card.is_joker)
    for kind in dict.fromkeys(map(kind_of, cards)):
        if kind not in ("number", "joker"):
            yield kind, "rank", None
        yield "the {card}", kind, "The context is the card's rank, for the article to agree with."
        if kind != "joker":
            yield "second {card}", kind, "The second deck's copy of a card."
    for option in (*OPTIONS, "{number} to the left", "{number} to the right"):
        yield option, "option", "An answer to a choice, or the name of a pass. To pass here is to make no bid."
    for meaning, synonyms in SYNONYMS.items():
        what = "Remarks that are to be refused" if meaning is Word.REMARK else "All that players may type for this"
        yield synonyms, "typed", f"{what}: any number of forms, with commas between."


def lobby_texts():
    """The labels and help that a lobby form shows, each with its context."""
    options = [option for entry in catalogue.entries() for option in entry.options]
    captions = [*catalogue.presets(), *(each for option in options for each in option.captions)]
    for entry in catalogue.entries():
        yield entry.label, "label"
        yield from ((text, None) for text in (entry.summary, *entry.rulings))
    for each in (*options, *captions):
        yield each.label, "label"
        yield each.help, None


def template():
    catalog = Catalog(project="hearts-rules", header_comment=HEADER, charset="utf-8", fuzzy=False)
    for path in sorted(SOURCE.rglob("*.py")):
        place = [(path.relative_to(SOURCE.parent).as_posix(), None)]
        for keywords in KEYWORDS:
            for _, message, notes, _ in extract.extract_from_file(
                "python", path, keywords, ["Translators:"], None, True
            ):
                catalog.add(message, locations=place, auto_comments=[note.strip() for note in notes])
                if isinstance(message, str) and message.startswith("{seat} "):
                    catalog.add(message.replace("{seat}", "You", 1), locations=place)
    for message, context in lobby_texts():
        if message:
            catalog.add(str(message), context=context, auto_comments=["Shown in a lobby form."])
    for message, context, note in vocabulary():
        catalog.add(message, context=context, auto_comments=[note] if note else [])
    return catalog


def written(catalog):
    file = io.BytesIO()
    pofile.write_po(file, catalog, width=120, include_lineno=False, ignore_obsolete=True)
    # Dates, versions and blanks for people's names would only make the files differ from run to run.
    noise = (
        rb'"(POT-Creation-Date|PO-Revision-Date|Generated-By|Report-Msgid-Bugs-To|Last-Translator|Language-Team):.*\n'
    )
    return re.sub(noise, b"", file.getvalue()).replace(b"hearts-rules VERSION", b"hearts-rules").rstrip() + b"\n"


def read(path):
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def compiled(catalog):
    file = io.BytesIO()
    mofile.write_mo(file, catalog)
    return file.getvalue()


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def keys(catalog):
    return {(message.context, *forms(message.id)) for message in catalog if message.id}


def said(data):
    """What a .mo file answers, whichever release of Babel wrote it."""
    translations = gettext.GNUTranslations(io.BytesIO(data))
    return {**translations._catalog, "": [translations.info().get(key) for key in ("language", "plural-forms")]}


def blanks(text):
    return set(re.findall(r"\{[\w:]+\}", text.replace(":capital}", "}")))


def styled(text):
    """Whether a blank has a style, as in {cards:or}. GNU gettext accepts that only where the English has one too."""
    return bool(re.search(r"\{\w+:\w+\}", text))


def faults(code, wanted):
    path = LOCALE / code / "LC_MESSAGES" / "hearts.po"
    catalog, binary = read(path), path.with_suffix(".mo")
    for key in keys(wanted) ^ keys(catalog):
        yield f"{code}: hearts.po is stale at {key[1]!r}"
    for message in list(catalog)[1:]:
        english = forms(message.id)[-1]
        if message.fuzzy or not all(forms(message.string)):
            yield f"{code}: no translation of {english!r}"
        elif any(blanks(form) != blanks(english) for form in forms(message.string)):
            yield f"{code}: the blanks differ from those of {english!r}"
        elif any(map(styled, forms(message.string))) and not styled(english):
            yield f"{code}: msgfmt would refuse the :capital in the blanks of {english!r}. Leave it out."
    if not binary.exists() or said(binary.read_bytes()) != said(compiled(catalog)):
        yield f"{code}: hearts.mo is stale"


def main():
    wanted, codes = template(), [code for code in messages.LANGUAGES if code != "en"]
    if "--check" not in sys.argv:
        (LOCALE / "hearts.pot").write_bytes(written(wanted))
        for code in codes:
            path = LOCALE / code / "LC_MESSAGES" / "hearts.po"
            catalog = read(path)
            heading = catalog.header_comment
            catalog.update(wanted)
            catalog.header_comment = heading
            path.write_bytes(written(catalog))
            binary, data = path.with_suffix(".mo"), compiled(catalog)
            if not binary.exists() or said(binary.read_bytes()) != said(data):
                binary.write_bytes(data)
    found = [f"hearts.pot is stale at {key[1]!r}" for key in keys(wanted) ^ keys(read(LOCALE / "hearts.pot"))]
    found += [fault for code in codes for fault in faults(code, wanted)]
    if found:
        sys.exit("\n".join([*found, "Run python .ci/translations.py, translate what it lists, and run it again."]))
    print(f"{len(wanted)} messages, each in {' and '.join(codes)}")


if __name__ == "__main__":
    main()
