"""The chronicle, in both its forms, and the recap of a game that is reopened."""

import io
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import PIL.Image
import pytest

from device.app.simulated_table import EVENING
from device.drivers.running import running
from device.saves import exchange, keepsakes, recap
from device.saves.chronicle import chronicle, chronicle_page
from device.saves.keepsakes import Keepsake
from engine.core.match import Answer
from tests.support.tables import answer, begun

FIXTURES = Path(__file__).parent / "saves"
A_WEEK = 7 * 24 * 3600


def page(table, games=None):
    store = table.saves.store
    games = table.registry.rules if games is None else games
    registry = table.registry
    return chronicle_page(
        store, store.game(table.game.id), games, registry.emblems, registry.colours
    )


def keep(table, kind, png=b"", **fields):
    keepsake = Keepsake(step=table.game.head, kind=kind, at=EVENING, **fields)
    keepsakes.add(table.saves.store, table.game.id, keepsake, png)


@pytest.fixture
def adventure(rehearse):
    table = begun(rehearse(), "godeater")
    answer(table, "Prepare", "Gloomwyrm", by="gm")
    answer(table, "A threat appears", "<b>Rat</b>")
    return table


def test_an_adventure_is_a_chapter(adventure):
    assert "<h2>Adventure 1" in page(adventure)


@pytest.mark.parametrize("left_out", ["Gloomwyrm", "steps up", "<b>Rat"])
def test_the_page_holds_no_secret_no_bookkeeping_and_no_typed_markup(adventure, left_out):
    assert left_out not in page(adventure)


def test_a_game_whose_plug_in_is_missing_keeps_its_sentences(adventure):
    assert "&lt;b&gt;Rat&lt;/b&gt; appears" in page(adventure, games={})


def test_a_note_is_text_in_the_page(adventure):
    keep(adventure, "note", words="<script>{{ 1 }}")
    assert "<blockquote>&lt;script&gt;{{ 1 }}" in page(adventure)


@pytest.mark.parametrize(("typed", "written"), [("- a", r"\- a"), ("1. *a*", r"1\. \*a\*")])
def test_a_note_is_text_in_markdown(adventure, typed, written):
    keep(adventure, "note", words=typed)
    store = adventure.saves.store
    told = chronicle(store, store.game(adventure.game.id), adventure.registry.rules)
    assert f"\n> {written}\n" in told


def test_a_drawing_is_inside_the_page(adventure):
    png = io.BytesIO()
    PIL.Image.new("LA", (4, 4)).save(png, "PNG")
    keep(adventure, "picture", png.getvalue())
    assert '<img src="data:image/png;base64,' in page(adventure)


def test_a_card_shows_its_emblem(rehearse):
    table = begun(rehearse(), "ganakagok")
    assert f'<g id="card-9H">{table.registry.emblems["ganakagok"]("9H")}' in page(table)


def test_earlier_events_go_by_the_present_name(rehearse):
    table = begun(rehearse(), "ganakagok")
    answer(table, "description", "6S")
    saga = table.game.match.state
    old = saga[saga.turn.who].name
    answer(table, f"{old}/Identity", "Zed")
    assert "The story turns to Zed" in page(table)
    assert old not in page(table)


@pytest.mark.parametrize(
    ("kind", "told", "ledger"),
    [
        ("ganakagok", ["<h2>Night<", "The story turns to Aniluk", 'id="card-6S"'], "Medicine"),
        ("godeater", ["<h2>Adventure 1<", "Chimera appears."], "DR "),
        ("sea-worshippers", ["<h2>The tide rises<", "Kelp’s Head burns."], "Scorch"),
    ],
)
def test_released_games_export_in_the_new_form(vigil, tmp_path, kind, told, ledger):
    vigil("import", FIXTURES / f"{kind}-1.json", "--data", tmp_path)
    vigil("export", "-o", tmp_path / "story.html", "--data", tmp_path)
    html = (tmp_path / "story.html").read_text(encoding="utf-8")
    assert [words for words in told if words not in html] == []
    assert ledger not in html


def test_a_released_game_goes_by_the_present_name(vigil, tmp_path, rehearse):
    table = rehearse()
    backup = (FIXTURES / "ganakagok-1.json").read_bytes()
    table.table.games.restore(exchange.checked(backup, "It", table.registry.rules))
    answer(table, "Aniluk/Identity", "Zed")
    assert "The story turns to Zed" in page(table)


def test_a_heart_of_hearts_is_not_in_the_chronicle(rehearse):
    table = rehearse()
    table.table.games.start("sea-worshippers")
    tern, kelp, *_ = table.game.match.outlook.seats
    answer(table, "Begin")
    before = page(table)
    prompts = table.game.match.view(tern.id).prompts
    heart = next(prompt for prompt in prompts if prompt.private and "Heart" in prompt.title)
    table.table.games.answer(table.game, Answer(heart.id, [kelp.id], tern.id))
    assert table.game.match.state.secrets.hearts
    assert page(table) == before


def test_only_a_finished_game_is_fetched_and_only_with_the_code(tmp_path):
    def refusal(code):
        with pytest.raises(HTTPError) as error:
            urlopen(f"{address}?code={code}")
        return error.value.code

    with running(tmp_path) as device:
        device.start("open-table")
        device.answer("faces", [3, 5])
        address = f"{device.url}/chronicle/{device.game.id}"
        assert refusal(device.code) == 404
        device.answer("end-evening")
        assert refusal("WRONG") == 403
        with urlopen(f"{address}?code={device.code}") as response:
            assert b"<p>The end</p>" in response.read()


def test_a_game_reopened_next_week_starts_with_a_recap(adventure, rehearse):
    (words,) = rehearse(start=EVENING + A_WEEK).face.paragraphs
    assert "<b>Rat</b> still stands" in words


def test_the_recap_remembers_the_fallen(adventure, rehearse):
    answer(adventure, "Corvane/Retire")
    (words,) = rehearse(start=EVENING + A_WEEK).face.paragraphs
    assert "We remember Corvane. Chose their own ending" in words


def test_a_game_reopened_at_once_has_no_recap(adventure, rehearse):
    assert not rehearse(start=EVENING + 60).face.is_page


@pytest.mark.parametrize("button", ["back", "plus", "select", "next"])
def test_a_press_closes_the_recap_and_does_nothing_more(adventure, rehearse, button):
    head = adventure.game.head
    table = rehearse(start=EVENING + A_WEEK)
    table.press(button)
    assert not table.face.is_page
    assert table.game.head == head


def test_a_recap_reads_only_the_last_steps(adventure, rehearse, monkeypatch):
    answer(adventure, "A threat appears", "Wolf")
    monkeypatch.setattr(recap, "STEPS_READ", 1)
    (words,) = rehearse(start=EVENING + A_WEEK).face.paragraphs
    assert words.splitlines()[0] == "Previously: Wolf appears."


def told(table):
    store, game = table.saves.store, table.game
    story = chronicle(store, store.game(game.id), table.registry.rules)
    return story[story.index("## Night") :], recap.recap(store, game.id, game.match)[0]


def play_a_turn(table, description, attribute, faces):
    answer(table, "description", description)
    answer(table, "risk", "2D")
    answer(table, "Attribute", attribute)
    (throw,) = (prompt for prompt in table.game.prompts if prompt.key.endswith("/throw"))
    table.table.games.answer(table.game, Answer(throw.id, [faces]))
    table.wait(0)
    while not any("consequence" in prompt.key for prompt in table.game.prompts):
        table.press("next")
    answer(table, "consequence", "5C")


def test_a_corrected_turn_is_told_as_one_that_was_played_right(rehearse):
    table = begun(rehearse(), "ganakagok")
    start = table.game.head
    play_a_turn(table, "6S", "Body", (2, 2))
    wrong = told(table)
    for _ in range(2):
        answer(table, "Correct a misread die", "2", 5)
    answer(table, "The description card", "8S")
    answer(table, "Change who rolls", "Mind")
    corrected = told(table)

    while table.game.head > start:
        table.table.games.undo(table.game)
    play_a_turn(table, "8S", "Mind", (5, 5))
    assert wrong != corrected == told(table)


def test_a_villager_is_told_of_by_their_last_name_even_once_removed(rehearse):
    table = begun(rehearse(), "ganakagok")
    answer(table, "Add a person", "Misspelt")
    answer(table, "Misspelt", "Nanuk")
    assert "We meet Nanuk." in told(table)[0]
    (form,) = (prompt for prompt in table.game.prompts if prompt.title == "Nanuk")
    answer(table, "Nanuk", *(ask.value for ask in form.asks[:-1]), True)
    assert "We meet Nanuk." in told(table)[0]


def test_listeners_are_told_a_correction_under_the_id_of_the_throw(rehearse):
    table = begun(rehearse(), "godeater")
    start = table.game.told.changes
    (throw,) = (prompt for prompt in table.game.prompts if prompt.key.endswith("/throw"))
    table.table.games.answer(table.game, Answer(throw.id, [(1, 2)]))
    answer(table, "Correct a die", (9, 10))
    table.table.games.undo(table.game)
    first, second, undo = table.game.told.since(start)
    assert (first.id, first.total, second.total) == (second.id, 3, 19)
    assert undo.step == second.step


def test_one_of_several_who_were_met_together_keeps_a_name_once_removed(rehearse):
    table = begun(rehearse(), "ganakagok")
    for name in ("Nanuk", "Pana"):
        answer(table, "Add a person", name)
    (form,) = (prompt for prompt in table.game.prompts if prompt.title == "Pana")
    answer(table, "Pana", *(ask.value for ask in form.asks[:-1]), True)
    assert "We meet Nanuk and Pana." in told(table)[0]


def test_a_critical_is_shown_with_its_own_dice_as_they_are_printed(rehearse):
    table = rehearse()
    table.table.games.start("open-table")
    answer(table, "Choose the game", "04-percentile.toml")
    start = table.game.told.changes
    for tens in (3, 10):
        answer(table, "Throw 1d%", [("d00", tens), ("d10", 10)])
    store = table.saves.store
    story = chronicle(store, store.game(table.game.id), table.registry.rules)
    assert "Fumble.**\n(The dice: 00 0.)" in story
    throw, _ = table.game.told.since(start)
    assert [(die.value, die.label) for die in throw.dice] == [(3, "30"), (10, "0")]
