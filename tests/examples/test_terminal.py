"""The terminal game, played through a pseudo-terminal."""

import io
import os
import re
import signal
import sys
import tracemalloc
from pathlib import Path

import pytest

import hearts
from examples.terminal import saves
from hearts import CardSet, Suit, codec, presets, rules
from tests.messages.tables import state_at

Console = pytest.importorskip("rich.console").Console
display = pytest.importorskip("examples.terminal.display")
pexpect = pytest.importorskip("pexpect")
resource = pytest.importorskip("resource")

ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if not re.search("COLOR|^TTY_|^COLUMNS$|^LINES$", name)},
    "PYTHONPATH": os.pathsep.join([str(Path(__file__).parents[2]), *sys.path]),
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONUTF8": "1",
    "TERM": "xterm-256color",
}
STYLE = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")
FACE = re.compile(r"\x1b\[([0-9;]+)m\xa0?(\w+[♣♦♥♠]|Joker)\xa0")
HAND_ROW = re.compile(r"^.* (?:Clubs|Diamonds|Hearts|Spades|Jokers) .*$", re.MULTILINE)


class Terminal:
    def __init__(self, folder, arguments, **options):
        command = ["-m", "examples.terminal", "--bots", "random", *arguments]
        self.child = pexpect.spawn(
            sys.executable, command, cwd=folder, env=ENVIRONMENT, timeout=120, dimensions=(24, 200), **options
        )
        self.child.delaybeforesend = None
        self.wait()

    def wait(self):
        """The text up to the next prompt, or the end."""
        self.child.expect([b"\n> ", pexpect.EOF])
        self.styled = self.child.before.decode(errors="replace")
        self.text = STYLE.sub("", self.styled)
        assert "Traceback" not in self.text
        return self.text

    def type(self, line):
        self.child.sendline(line)
        return self.wait()

    def cards(self, *, dimmed):
        faces = FACE.findall("".join(HAND_ROW.findall(self.styled)))
        return [face for style, face in faces if (style == "2") == dimmed]

    def move(self):
        """Give the last answer offered, or pass, expose, bury or play the first cards that are not dimmed."""
        prompt = " ".join(self.text.rpartition("╯")[2].split())
        if answer := re.search(r"Choose .*(?:'(.+)'| to (\d+))\)?\.$", prompt):
            return self.type(answer[1] or answer[2])
        if "no card to expose" in prompt:
            return self.type("none")
        count = sum(map(int, re.findall(r"(\d+) card", prompt))) or 1
        return self.type(" ".join(self.cards(dimmed=False)[:count]))

    def table(self):
        return self.styled[self.styled.index("╭") :]

    def status(self):
        assert self.child.after is pexpect.EOF
        return self.child.wait()


@pytest.fixture
def start(tmp_path):
    terminals = []

    def start(*arguments, state=None, **options):
        if state is not None:
            (tmp_path / "game.json").write_text(codec.dumps(state))
            arguments = ("--resume", "game.json", *arguments)
        terminals.append(Terminal(tmp_path, arguments, **options))
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.child.close(force=True)


def clubs_led():
    hands = ["KC 3C QS", "2D 3D 4D", "5D 6D 7D", "8D 9D"]
    return hearts.new_position(presets.STANDARD, hands, leader=3, trick="5C", seed=1)


def saved(path):
    return codec.loads(path.read_text(), hearts.State)


@pytest.mark.parametrize(
    "table", [f"--preset={name}" for name in presets.ALL] + [f"--players={count}" for count in (2, 3, 5, 6, 7, 8, 11)]
)
def test_a_hand_is_played_from_the_screen_alone(start, table):
    game = start(table, "--seed=1")
    for _ in range(40):
        if "Hand 1 scored" in game.move():
            break
    assert "Press Enter for the next hand, or type review." in game.text
    assert "dealt hand 2." in game.type("")


def test_illegal_card_is_dimmed_and_refused_with_its_reason(start):
    game = start(state=clubs_led())
    assert (game.cards(dimmed=False), game.cards(dimmed=True)) == (["3♣", "K♣"], ["Q♠"])
    assert "You must follow clubs." in game.type("qs")
    assert "You do not hold that card." in game.type("2d")
    assert "You took the trick." in game.type("king of clubs")


def test_only_your_cards_are_shown(start):
    game = start("--seed=1")
    assert CardSet(re.findall(r"\w+[♣♦♥♠]", game.text)) == hearts.new_game(seed="1").hands[0]


def test_typos_are_explained_and_change_nothing(start):
    game = start("--seed=1")
    before = game.table()
    for typo in ("qx", "[/bold] :smile:", b"\xff\xfe", "unod"):
        assert "is not a card" in game.type(typo)
    assert "You must pass 3 cards." in game.type("QS")
    assert "You cannot decline" in game.type("decline")
    game.type("")
    assert game.table() == before


def test_help_rules_and_scores(start):
    game = start("--preset=omnibus")
    assert "take back your last move" in game.type("help")
    assert "The jack of diamonds is worth -10 points." in " ".join(game.type("RULES").replace("│", "").split())
    assert re.search(r"Total +0 +0 +0 +0", game.type("scores"))


@pytest.mark.parametrize("preset", ["standard", "gong_zhu", "auction"])
def test_a_hint_can_be_typed_as_it_stands(start, preset):
    game = start("--seed=1", f"--preset={preset}", "--bots=regular")
    for _ in range(2):
        move = re.search(r"Hint: (.*?)\.", game.type("hint"))[1]
        assert "╭" in game.type(move)  # A refusal draws no table.


def test_undo_takes_back_your_move_and_the_bots_answer_as_before(start):
    game = start("--seed=1", "--bots=monte-carlo")
    tables = [game.table()]
    for _ in range(2):
        game.move()
        tables.append(game.table())
    for table in (tables[1], tables[0]):
        game.type("undo")
        assert game.table() == table
    game.move()
    assert game.table() == tables[1] != tables[0]
    game.type("undo")
    assert "You have no move to undo." in game.type("undo")


def test_resumed_game_shows_the_same_table_and_can_undo(start):
    game = start("--preset=black_maria")
    dealt = game.table()
    game.move()
    passed = game.table()
    assert "Saved to hearts-save.json" in game.type("save")
    game.type("quit")
    assert game.status() == 0

    game = start("--resume")
    assert game.table() == passed
    game.type("undo")
    assert game.table() == dealt


def test_failed_save_leaves_the_earlier_one_whole(start, tmp_path):
    game = start(state=clubs_led(), preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    game.move()
    assert "Could not save to game.json" in game.type("save")
    assert saved(tmp_path / "game.json") == clubs_led()
    assert os.listdir(tmp_path) == ["game.json"]


def test_save_replaces_only_a_saved_game(start, tmp_path):
    (tmp_path / "my notes.txt").write_text("Keep me.")
    game = start(state=clubs_led())
    game.move()
    assert "is not a saved game" in game.type("save my notes.txt")
    assert (tmp_path / "my notes.txt").read_text() == "Keep me."
    assert "Could not save to missing/game.json" in game.type("save missing/game.json")
    assert "Saved to game.json" in game.type("save")
    assert saved(tmp_path / "game.json").history[0] == hearts.Play(0, "3C")


def test_impossible_file_name_is_a_save_error(tmp_path):
    with pytest.raises(saves.SaveError, match="Could not save"):
        saves.save(clubs_led(), tmp_path / "a\0b")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (codec.dumps(clubs_led()).encode()[:200], "game.json is damaged"),
        (codec.dumps(presets.STANDARD).encode(), "is not a saved game"),
        (b"\xff\x00\xfe", "game.json is damaged"),
        (None, "Could not read game.json"),
    ],
    ids=["cut short", "a ruleset", "binary", "missing"],
)
def test_bad_save_gets_a_clear_message(start, tmp_path, content, message):
    if content is not None:
        (tmp_path / "game.json").write_bytes(content)
    game = start("--resume", "game.json")
    assert message in game.text
    assert game.status() == 1


@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_ctrl_c_and_end_of_input_leave_quietly(start, key, status):
    # Tests that run as a shell's background job ignore Ctrl-C, and the game would inherit that.
    game = start(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    game.child.sendcontrol(key)
    assert "Goodbye." in game.wait()
    assert game.status() == status


def test_scatter_goes_out_in_the_order_typed_or_is_declined(start, tmp_path):
    state = hearts.new_game(presets.STANDARD.with_rules(rules.PassCycle(["scatter"]), rules.OptionalPassing()), seed=1)
    a, b, c, d, *_ = state.hands[0]
    game = start(state=state)
    assert "each of Bot 1, Bot 2 and Bot 3, in that order. Or decline to pass." in game.text
    assert "You must pass 1 card to each" in game.type(f"{a} {b} {c} {d}")
    assert "You declined to pass." in game.type("decline")
    game.type("undo")
    game.type(f"{c}, {a}, {b}")
    game.type("save")
    assert saved(tmp_path / "game.json").history[0] == hearts.Scatter(0, {1: c, 2: a, 3: b})


def test_moon_choice_ends_the_match(start):
    taken = [Suit.HEARTS.cards | "QS 2S 3S", "", "", ""]
    ending = hearts.new_position(
        presets.STANDARD, ["AC", "2C", "3C", "4C"], leader=0, taken=taken, scores=[0, 80, 0, 0]
    )
    game = start(state=ending)
    assert "Choose 'add' or 'subtract'." in game.type("AC")
    assert "'both' is not one of the options. Choose 'add' or 'subtract'." in game.type("both")
    assert "You won the match." in game.type("Add")
    assert re.search(r"Total +0 +106 +26 +26", game.text)
    game.type("")
    assert game.status() == 0


def test_a_rule_file_is_played_and_either_copy_answers_to_its_name(start, tmp_path):
    house = presets.STANDARD.with_rules(rules.Decks(2), rules.Jokers(4))
    (tmp_path / "house.json").write_text(codec.dumps(house))
    hand = hearts.new_game(house, seed="1").hands[0]
    pair = next(card for card in hand if card.face != card and card.face in hand)
    lone = next(card for card in hand if card.face not in hand)
    game = start("--rules=house.json", "--seed=1")
    game.type(f"{pair.face} {pair.face} {lone.face}")
    game.type("save")
    assert saved(tmp_path / "hearts-save.json").history[0] == hearts.Pass(0, [pair.face, pair, lone])


def test_a_bad_rule_file_is_refused_with_its_reason(start, tmp_path):
    (tmp_path / "house.json").write_text(codec.dumps(presets.STANDARD).replace("PlayTo", "PlayToo"))
    game = start("--rules=house.json")
    assert "house.json does not hold rules that can be played." in game.text
    assert "PlayToo" in game.text
    assert game.status() == 1


def test_the_second_queen_and_any_joker_are_played_by_their_plain_names(start):
    house = presets.STANDARD.with_rules(rules.Decks(2), rules.Jokers(4))
    game = start(state=hearts.new_position(house, ["QS' X3", "2S 2D", "3S 3D", "4S 4D"], leader=0))
    assert "You took the trick and 13 points." in game.type("qs")
    assert "Hand 1 scored" in game.type("joker")


def test_a_claim_is_offered_only_when_it_is_proved(start):
    house = presets.STANDARD.with_rules(rules.Claims())
    game = start(state=hearts.new_position(house, ["AC KC 3D", "2C 3C 2D", "4C 5C 2S", "6C 7C 3S"], leader=0))
    assert "Or claim" in game.text
    assert "You claimed the remaining tricks." in game.type("claim")
    game = start(state=hearts.new_position(house, ["AC KC 2D", "2C 3C 3D", "4C 5C 2S", "6C 7C 3S"], leader=0))
    assert "Or claim" not in game.text
    assert "claimed" not in game.type("claim")


def test_exposures_and_bids_stay_on_the_table(start):
    hands = ["QS 2S", "AH 3S", "4S 5S", "6S 7S"]
    game = start(state=hearts.new_position(presets.TURBO, hands, leader=0, exposed=["", "AH", "", ""]))
    assert "Bot 1 exposed the ace of hearts." in game.text
    assert "this hand's values: ♥ 2, Q♠ 13" in " ".join(game.text.split()).replace("J♦ -10, ", "")
    answers = ["3", "pass", "pass", "pass", "spades"]
    game = start(state=hearts.new_position(presets.AUCTION, hands, leader=0, answers=answers))
    assert "You bid 3." in game.text
    assert "named spades." in game.text


def test_the_kitty_is_picked_up_and_buried(start):
    game = start(state=state_at("bury"))
    assert "Bury 4 cards" in game.text
    assert "You must bury 4 cards." in game.type("qs")
    assert re.search(
        "Buried +2 of diamonds, 3 of diamonds, ace of hearts, queen of", game.type("bury the 2, 3d, ah qs")
    )


def test_cancelled_cards_are_struck_out(start):
    house = presets.STANDARD.with_rules(rules.Decks(2), rules.Cancellation())
    game = start(state=hearts.new_position(house, ["3C 2D", "3D", "4D", "5D"], leader=1, trick="8C KC KC'"))
    assert [face for style, face in FACE.findall(game.styled) if "9" in style.split(";")] == ["K♣", "K♣"]
    assert game.text.count("cancelled") == 2


def test_a_hand_is_played_and_reviewed_in_spanish(start):
    hands = ["QS 2S", "3D", "4D", "5D"]
    game = start("--language=es", state=hearts.new_position(presets.STANDARD, hands, leader=1, trick="3S 4S 5S"))
    assert all(words in game.text for words in ("Esta baza", "Picas", "Juega una carta."))
    assert "Una mano se repasa cuando termina." in game.type("review")
    assert "«no» no es una carta" in game.type("no juego la reina")
    assert "Escribe quit para salir" in game.type("q")
    assert "Consejo: el 2 de picas." in game.type("hint")
    assert "Te llevaste la baza y 13 puntos." in game.type("juego la reina")
    assert "escribe review" in game.type("el dos")
    review = " ".join(game.type("review").split())
    assert all(words in review for words in ("0 de 1", "Baza 1: 3♠ 4♠ 5♠ Q♠", "error grave", "el 2 de picas"))


@pytest.mark.parametrize("ruleset", [*presets.ALL.values(), presets.for_players(11)], ids=[*presets.ALL, "eleven"])
def test_nothing_is_cut_off_in_a_narrow_window(ruleset):
    state = hearts.new_game(ruleset, seed=1)
    while not (state.view(0).tricks and state.trick):
        state = state.apply(state.legal_actions()[0])
    console = Console(file=io.StringIO(), width=50)
    console.print(display.table(state.view(0)), display.score_sheet(state.view(0), 50))
    text = console.file.getvalue()
    assert "…" not in text
    assert all(word in text for word in ("Total", "Points", "Tricks", "Last", "This", *display.names(ruleset)))


def test_a_huge_file_is_refused_without_being_read_whole(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(8 * saves.MOST_BYTES)
    tracemalloc.start()
    try:
        with pytest.raises(saves.SaveError, match="16 MiB"):
            saves.load(tmp_path / "huge.json")
        assert tracemalloc.get_traced_memory()[1] < 3 * saves.MOST_BYTES
    finally:
        tracemalloc.stop()
