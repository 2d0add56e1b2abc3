"""The open table at the device: any throw, any card, and people's own game files."""

from dataclasses import replace

import pytest
from msgspec import to_builtins

from device.drivers.play import Play
from device.drivers.running import running
from device.games.open_table.library import Library
from device.saves.chronicle import chronicle
from device.table.buttons.wheels import wheels
from device.table.intents import Rewinding
from device.table.readings.messages import Seen
from device.table.readings.sensing import HELD_SECONDS
from engine.open_table import game_file
from tests.support.phones import phones
from tests.support.reports import Reports
from tests.support.tables import answer, submit
from vision.tracking.events import DiePlaced, Surveyed, Throw

HEIST = 'name = "Café heist"\n\n[[rolls]]\nname = "Job"\ndice = "3d6"\nread = "lowest"\n'


@pytest.fixture
def play(rehearse):
    return Play(rehearse())


def test_a_throw_at_the_title_screen_starts_it(play):
    play.throw("d6", 2, 4, 5)
    assert play.table.picture().news == "The dice give 11. 2 + 4 + 5."
    assert play.table.presses == 0


def test_back_takes_a_throw_back_for_good(play):
    play.throw("d6", 2)
    play.throw("d20", 19)
    play.press("back")
    assert [result.total for result in play.state.results] == [2]


def test_a_doubtful_die_is_asked_about_and_can_be_corrected(play):
    play.throw("d12", 6)
    doubtful = replace(play.dice[0], id=99, sure=False)
    play.table.handle(Seen((Throw(9, (doubtful,), sure=False, stopped_at=9),)))
    assert play.table.face.title == "Is this die right?"
    play.press("plus", "plus", "plus", "select")
    assert [result.total for result in play.state.results] == [6, 9]


@pytest.fixture
def camera(rehearse):
    table = rehearse()
    table.start("Open table")
    table.wait(2 * HELD_SECONDS)
    return Reports(table)


def held(camera):
    throw = camera.table.picture().held
    return [die.value for die in throw.dice] if throw else []


def totals(camera):
    return [result.total for result in camera.table.game.match.state.results]


@pytest.mark.parametrize("how", ["from a cup", "dropped low"])
def test_dice_that_were_not_seen_to_tumble_are_held_until_next_uses_them(camera, how):
    if how == "from a cup":
        camera.place("d6", 6)
        camera.place("d20", 3)
    else:
        camera.throw_these(camera.die("d6", 6), camera.die("d20", 3), tumbled=False)
    assert held(camera) == [3, 6]
    assert totals(camera) == []
    camera.table.press("next")
    assert totals(camera) == [9]
    assert held(camera) == []


def test_back_drops_dice_from_a_cup_and_undoes_nothing(camera):
    camera.throw("d6", 5)
    camera.place("d6", 6)
    camera.table.press("back")
    camera.place("d6", 1)
    assert held(camera) == [1]
    assert totals(camera) == [5]


def test_dice_from_a_cup_are_held_only_while_they_lie_there(camera):
    first = camera.place("d6", 6)
    second = camera.place("d6", 2)
    camera.remove(first)
    assert held(camera) == [2]
    camera.remove(second)
    assert held(camera) == []


def test_a_throw_is_taken_without_the_dice_that_were_set_down_before_it(camera):
    camera.place("d6", 6)
    camera.throw("d6", 1, 2)
    assert totals(camera) == [3]
    assert held(camera) == []


def test_a_doubtful_die_from_a_cup_is_asked_about_before_it_is_used(camera):
    camera.tell(DiePlaced(0, camera.die("d6", 2, sure=False)))
    camera.table.press("next")
    assert camera.table.face.title == "Is this die right?"
    camera.table.press("plus", "select")
    assert totals(camera) == [3]
    assert held(camera) == []


@pytest.mark.parametrize("cause", ["asked", "photo"])
def test_a_look_at_the_table_or_a_photo_is_a_throw(camera, cause):
    camera.tell(Surveyed(0, (camera.die("d8", 7), camera.die("d4", 2)), ()), cause=cause)
    camera.table.wait(1)
    assert totals(camera) == [9]


def test_listeners_hear_a_roll_once_it_is_whole_and_then_its_undoing(play):
    def heard(deed, *arguments):
        changes = play.table.game.told.changes
        deed(*arguments)
        return [to_builtins(item) for item in play.table.game.told.since(changes)]

    play.start("Open table")
    answer(play.table, "Choose the game", "02-d20.toml")
    answer(play.table, "Add a player", "Ann")
    answer(play.table, "Modifier", 3)
    assert heard(play.throw, "d20", 4, 15) == []
    (throw,) = heard(play.press, "next")
    assert [(die["value"], die["counts"]) for die in throw["dice"]] == [(4, False), (15, True)]
    assert (throw["who"], throw["total"], throw["success"]) == ("Ann", 18, True)
    assert [item["event"] for item in heard(play.press, "back")] == ["undo"]


def test_a_reading_that_is_corrected_moves_the_damage_with_it(play):
    play.start("Open table")
    answer(play.table, "Choose the game", "02-d20.toml")
    answer(play.table, "Add a player", "Ann")
    answer(play.table, "Add a monster", "Wolf", 10, 30)
    play.throw("d20", 15)
    play.throw("d8", 3)
    play.menu("Correct the last reading")
    play.press("plus", "next")
    assert play.state.health_of(play.state.people[1].id).value == 26


def test_a_die_that_is_set_down_at_the_title_screen_starts_nothing(rehearse):
    table = rehearse()
    Reports(table).place("d6", 6)
    assert table.table.games.front is None


def test_a_new_table_brings_back_the_last_party(play):
    play.start("Open table")
    play.choose("Add several players")
    play.press("next")
    party = play.state.players
    for _ in range(2):  # an evening at which nobody sat down does not lose them
        play.table.table.games.start("open-table")
    play.table.wait(1)
    assert not play.state.players
    play.choose("Bring back Red, Blue")
    assert play.state.players == party


def test_two_games_whose_names_are_alike_keep_their_own_files(tmp_path):
    library = Library([tmp_path])
    names = ["Traveller", "Traveller+", "🎲", "🐉", "01 any"]
    for name in names * 2:
        library.add(HEIST.replace("Café heist", name).encode())
    listed = [game_file.read(file.text).name for file in library()]
    assert sorted(listed[-5:]) == sorted(names)
    assert listed[0] == "Any dice"


def test_a_card_in_any_zone_is_shown(play):
    play.start("Open table")
    play.lay("QH", "risk")
    play.lay("2S", "show")
    assert play.state.cards == ("QH", "2S")


def test_a_joker_is_shown_like_any_card(play):
    play.start("Open table")
    play.lay("joker")
    assert play.state.cards == ("joker",)
    assert play.table.picture().news == "The joker is laid."
    assert not play.table.picture().notice


@pytest.mark.parametrize(("presses", "shown"), [((), "joker"), (("minus",), "KS")])
def test_a_doubtful_joker_is_asked_about_and_can_be_corrected(play, presses, shown):
    play.start("Open table")
    Reports(play.table).lay("joker", "show", sure=False)
    assert play.table.face.title == "Is this card right?"
    play.press(*presses, "select", "select")
    assert play.state.cards == (shown,)


def test_with_no_camera_the_dice_are_entered_by_the_buttons(rehearse):
    table = rehearse()
    table.start("Open table")
    table.set("Die 1", "3")
    table.set("Die 2", "5")
    table.press("next")
    assert table.game.match.state.results[0].total == 8


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "Heist.TOML").write_bytes(HEIST.replace("\n", "\r\n").encode(encoding))
    assert Library([tmp_path])()[-1].text == HEIST


def game_choice(device):
    return device.do(lambda: device.game.match.prompts["action/room/game-file"].asks[0])


def test_a_file_with_a_mistake_is_listed_with_it(tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "mine.toml").write_text(HEIST.replace("3d6", "3d0"))
    with running(tmp_path) as device:
        device.start("open-table")
        assert dict(game_choice(device).barred)["mine.toml"].startswith(
            "In mine.toml: rolls[1].dice"
        )


def test_the_gm_sends_a_file_and_the_game_keeps_its_own_copy(tmp_path):
    with running(tmp_path) as device, phones(device) as phone:
        device.start("open-table")
        assert phone().post("/game-file", HEIST.encode())[0] == 403
        gm = phone("gm")
        gm.caught_up()
        assert gm.post("/game-file", b"#" * 70_000)[0] == 413
        assert "rolls is missing" in gm.post("/game-file", b'name = "G"')[1]
        assert "Café heist is added" in gm.post("/game-file", HEIST.encode())[1]
        device.until(lambda: "café-heist.toml" in dict(game_choice(device).options))
        device.answer("game-file", "café-heist.toml")
    (tmp_path / "games" / "café-heist.toml").unlink()
    with running(tmp_path) as device:
        assert device.state.rules.name == "Café heist"


def test_the_chronicle_tells_a_fight_by_its_turning_rolls(play):
    play.start("Open table")
    answer(play.table, "Choose the game", "02-d20.toml")
    answer(play.table, "Add a player", "Red")
    answer(play.table, "Add a monster", "Goblin", 15, 30)
    answer(play.table, "Add a monster", "Goblin", 15, 30)
    play.throw("d20", 3)
    play.throw("d20", 20)
    play.throw("d8", 8, 8, 8, 8)
    store = play.table.saves.store
    story = chronicle(store, store.game(play.table.game.id), play.table.registry.rules)
    assert story.count("The party faces") == 1
    assert "Red’s Attack on Goblin comes to 20: Critical hit." in story
    assert "Red fells Goblin, with a blow of 32." in story
    assert "Miss" not in story


def test_the_buttons_show_percentile_dice_as_they_are_printed(rehearse):
    table = rehearse()
    table.table.games.start("open-table")
    answer(table, "Choose the game", "04-percentile.toml")
    (by_hand,) = (prompt for prompt in table.game.prompts if prompt.key.endswith("/faces"))
    shown = [wheels(ask, by_hand.asks)[0].turned(-1).text for ask in by_hand.asks]
    assert shown == ["00", "0"]


def test_the_screen_stops_offering_redo_once_play_has_gone_on(rehearse):
    table = rehearse()
    table.table.games.start("open-table")
    answer(table, "Let Vigil roll")
    notices = table.table.play.notices
    table.table.carry_out(Rewinding(table.game.id))
    assert "Redo" in notices.current
    table.table.carry_out(Rewinding(table.game.id, redo=True))
    assert not notices.current
    table.table.carry_out(Rewinding(table.game.id))
    (roll,) = (prompt for prompt in table.game.prompts if prompt.title == "Let Vigil roll")
    submit(table.table, roll)
    assert not notices.current
