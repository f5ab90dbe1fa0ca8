"""Every rule module and its options, as data for a lobby's house-rules form.

>>> from hearts import catalogue, presets
>>> kitty = next(entry for entry in catalogue.entries() if entry.name == "Kitty")
>>> [(option.name, option.type, option.default) for option in kitty.options[:3]]
[('size', 'integer', 4), ('goes_to', 'choice', 'first_penalty'), ('exchange', 'boolean', False)]
>>> answers = [*catalogue.answers(presets.STANDARD), {"rule": "Kitty", "size": "8"}]
>>> catalogue.build(answers).table.hand_size
11
"""

from hearts._base.field_docs import document_fields
from hearts.catalogue._answers import answers, build
from hearts.catalogue._entries import Caption, Entry, Option, entries
from hearts.catalogue._presets import presets
from hearts.catalogue._problems import Problem, problems

__all__ = ["Caption", "Entry", "Option", "Problem", "answers", "build", "entries", "presets", "problems"]


document_fields(__name__)
