from contextlib import closing
from dataclasses import replace

import pytest

from device.app.simulated_table import SimulatedTable
from device.saves import keepsakes
from device.saves.keepsakes import Pin
from device.simulator import drawings
from device.simulator.mat import SimulatedMat
from device.table.messages import Forget, Jot, KeepInk, MovePin
from device.table.play.keeping import pngs
from device.table.readings.messages import SeenDrawing
from engine.core.pieces import Person
from tests.support.drawings import strokes
from tests.support.screens import faults, said, screens
from tests.support.tables import begun
from tests.support.tabs import Tab

PNG = pngs.from_mask(strokes())


@pytest.fixture
def table(tmp_path):
    with closing(SimulatedTable(tmp_path, None)) as table:
        table.start("Godeater")
        table.press("next")
        yield table


def kept(table):
    return keepsakes.keepsakes(table.saves.store, table.game.id)


def someone(table):
    return next(piece for piece in table.game.room_view.pieces if isinstance(piece, Person))


def test_a_phone_with_no_seat_adds_a_note_to_the_present_moment(table):
    assert Tab(table).say(Jot(table.game.id, " The <b>well</b>\nis dry ")) == ""
    (note,) = kept(table)
    assert note.words == "The <b>well</b> is dry"
    assert note.step == table.game.head


def test_a_note_that_is_too_long_is_refused(table):
    assert "500 characters at most" in Tab(table).say(Jot(table.game.id, "a" * 501))


def test_back_undoes_a_bookmark_and_leaves_the_game_alone(table):
    head = table.game.head
    table.menu("Bookmark")
    assert [keepsake.kind for keepsake in kept(table)] == ["bookmark"]
    table.press("back")
    assert kept(table) == []
    assert table.game.head == head


def test_the_menu_deletes_after_a_question(table):
    Tab(table).say(Jot(table.game.id, "Rain"))
    table.menu("Delete something kept", "Rain")
    assert kept(table)
    table.press("select")
    assert kept(table) == []


def test_only_its_seat_or_the_gm_deletes_a_note(table):
    author = Tab(table)
    author.take(someone(table).id)
    author.say(Jot(table.game.id, "Mine"))
    assert "Only whoever kept that" in Tab(table).say(Forget(table.game.id, 1))
    assert author.say(Forget(table.game.id, 1)) == ""


@pytest.fixture
def watched(tmp_path):
    """Ganakagok’s first turn, under a camera."""
    with closing(SimulatedTable(tmp_path, SimulatedMat(1, width=1600, rate=5))) as table:
        begun(table, "ganakagok")
        table.run(1)
        yield table


def lay(table, paper):
    table.eye.source.lay_paper(paper)
    table.settle()
    table.run(1)


def test_one_press_shows_the_paper_and_a_yes_attaches_it_to_who_is_in_hand(watched):
    lay(watched, drawings.hunter())
    assert watched.face.picture is None
    watched.press("next")
    assert watched.face.picture
    assert kept(watched) == []
    watched.press("next")
    assert [keepsake.on for keepsake in kept(watched)] == [watched.game.match.state.turn.who]


def test_the_offer_goes_with_the_paper_and_the_bare_tray_makes_none(watched):
    asked = watched.face.title
    lay(watched, drawings.island())
    assert watched.face.captions["next"] == "Keep this"
    watched.eye.source.clear()
    watched.settle()
    watched.run(1)
    assert watched.face.title == asked


def test_dice_thrown_while_reading_is_paused_are_not_taken_for_paper(watched):
    asked = watched.face.title
    watched.run(1)
    watched.menu("Camera", "Pause")
    watched.eye.source.throw("d6", [1, 2, 3])
    watched.settle()
    watched.run(1)
    assert watched.face.title == asked
    watched.menu("Read dice and cards again")
    watched.run(1)
    assert watched.face.title == asked


def test_the_menu_keeps_paper_as_the_rulebooks_map(watched):
    lay(watched, drawings.island())
    watched.menu("Keep this paper")
    watched.set("Keep it for", "Ganakagok Map")
    watched.press("next")
    assert [(chart.kind, chart.words) for chart in kept(watched)] == [("map", "Ganakagok Map")]


def test_a_drawn_trait_goes_on_its_owners_sheet(table):
    table.table.games.start("sea-worshippers")
    seat = table.game.match.outlook.seats[0]
    tab = Tab(table)
    tab.take(seat.id)
    assert tab.say(KeepInk(table.game.id, on=f"{seat.id}/trait/0", png=PNG)) == ""
    assert [keepsake.about for keepsake in kept(table)] == [f"{seat.name}’s Head"]


def test_no_stores_nothing(table):
    table.handle(SeenDrawing(table.game.id, PNG))
    table.press("back")
    assert kept(table) == []
    assert table.face.picture is None


@pytest.mark.parametrize("blanked", [False, True])
def test_with_the_sea_open_the_screen_previews_only_a_blanked_sheet(table, blanked):
    godeater = table.game.id
    table.table.games.start("sea-worshippers")
    table.table.games.bring_forward(godeater)
    table.handle(SeenDrawing(godeater, PNG, blanked))
    assert bool(table.face.picture) == blanked


def test_a_picture_goes_only_on_what_the_room_sees(table):
    assert "all can see" in Tab(table).say(KeepInk(table.game.id, on="prepared", png=PNG))
    assert kept(table) == []


def test_a_new_picture_of_a_map_keeps_its_pins(table):
    tab = Tab(table)
    game = table.game.id
    tab.say(KeepInk(game, map="The Waste", png=PNG))
    tab.say(MovePin(game, 1, Pin("Well", 0.1, 0.1)))
    tab.say(MovePin(game, 1, Pin("Well", 0.2, 0.3)))
    tab.say(KeepInk(game, map="The Waste", png=pngs.from_mask(strokes(5))))
    (pin,) = kept(table)[-1].pins
    assert pin.name == "Well"
    assert (pin.across, pin.down) == pytest.approx((0.2, 0.3), abs=0.01)


@pytest.mark.parametrize("kind", ["godeater", "ganakagok"])
def test_the_screen_shows_the_map_with_its_pins(table, kind):
    begun(table, kind)
    tab = Tab(table)
    tab.say(KeepInk(table.game.id, map="The Waste", png=PNG))
    tab.say(MovePin(table.game.id, 1, Pin("Dry Well", 0.3, 0.6)))
    tab.say(MovePin(table.game.id, 1, Pin("Bone Gate", 0.31, 0.61)))
    screen = screens()[0]
    assert faults(screen, replace(table.picture(), resting=True)) == []
    assert "Dry Well" in said(screen)
