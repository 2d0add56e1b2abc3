"""The cursor over a scene's pieces. It is a value, so these need no table."""

import random
from contextlib import suppress

import pytest
from msgspec import structs

from device.app.fingers import Fingers
from device.bench.presses import every_action
from device.table.buttons.cursor import Cursor
from device.table.buttons.situation import Situation
from device.table.names import BUTTONS
from engine.core.asks import Choice, Dice, Number, Several, Text, Toggle
from engine.core.errors import Refusal
from engine.core.pieces import Inventory, Item, Person, Pool
from engine.core.prompts import Prompt
from engine.games import GAMES

PACK = Inventory(id="pack", title="Pack", parts=tuple(Item(id=n, title=n) for n in "abcdefghijkl"))
PIECES = (
    Person(id="ann", title="Ann", parts=(Pool(id="hp", title="Health", value=5), PACK)),
    Person(id="ben", title="Ben", focus=True),
    Person(id="cy", title="Cy"),
    Pool(id="doom", title="Doom", value=1),
)
PEOPLE = (("ann", "Ann"), ("ben", "Ben"), ("cy", "Cy"))


def prompt(title, *asks, role="action", **details):
    key = f"{title}/{details.get('on', '')}"
    return Prompt(role, title, asks, key=key, id=key, **details)


UNDO = prompt("Undo: that")
FOR_EACH = [prompt(title, on=who) for who, _ in PEOPLE for title in ("Rest", "Heal", "Hurt")]


class Hand(Fingers):
    """Presses buttons at a table where every answer is a step, and the prompts stay the same."""

    def __init__(self, *prompts):
        super().__init__(lambda: self.cursor, self.press)
        self.prompts = prompts
        self.sent = []
        self.presses = 0
        self.cursor = Cursor()
        self.settle()

    def settle(self):
        situation = Situation(self.prompts, PIECES, back=UNDO, position=len(self.sent))
        self.cursor = self.cursor.settled(situation)

    def press(self, *buttons, held=0):
        for button in buttons:
            self.presses += 1
            self.cursor, answer = self.cursor.pressed(button, held)
            if answer:
                self.sent.append((answer.prompt, *answer.values))
            self.settle()

    @property
    def face(self):
        return self.cursor.face

    @property
    def labels(self):
        return [item.label for item in self.face.items]


def test_plus_goes_along_what_is_at_hand_and_minus_to_the_likeliest_person():
    hand = Hand(
        *FOR_EACH,
        prompt("Tick", on="doom"),
        prompt("Wait", at_hand=True),
        prompt("Spend", on="hp", at_hand=True, likely=1),
    )
    assert hand.labels == ["Spend", "Wait", "Doom", "Cy", "Ann", "Ben"]
    assert hand.face.lit == "hp"
    hand.press("minus")
    assert (hand.face.lit, hand.face.spoken) == ("ben", "Ben")
    hand.press("select")
    assert hand.labels == ["Rest", "Heal", "Hurt"]
    hand.press("back")
    assert hand.face.lit == "ben"
    assert hand.sent == []


def test_the_menu_holds_only_what_belongs_to_no_piece():
    hand = Hand(*FOR_EACH, prompt("Loose"), prompt("Lost", on="nowhere"))
    hand.press("menu")
    assert hand.labels == ["Loose", "Lost"]


def test_menu_steps_through_every_menu_from_a_held_dial_and_then_closes():
    dial = prompt("DR", Number("DR", 1, 20, 11), role="dial")
    hand = Hand(dial, *FOR_EACH, prompt("Loose"), prompt("Tick", on="doom"))
    seen = []
    for _ in range(6):
        promised = hand.face.captions["menu"]
        hand.press("menu")
        seen.append((promised, hand.face.lit))
    people = [("Cy", "cy"), ("Ann", "ann"), ("Ben", "ben")]
    assert seen == [("Menu", ""), *people, ("Doom", "doom"), ("Close", "")]
    hand.press("menu", "menu", "back", "plus")
    assert hand.sent == [("DR/", 12)]


def test_an_edit_from_a_menu_gives_the_dial_back():
    dial = prompt("DR", Number("DR", 1, 20, 11), role="dial")
    health = prompt("Health", Number("Health", 0, 9, 5), role="field", on="hp")
    hand = Hand(dial, health, prompt("Loose"))
    hand.press("menu", "menu", "select", "plus", "next", "plus")
    assert hand.sent == [("Health/hp", 6), ("DR/", 12)]


def test_what_is_at_hand_but_far_along_is_in_its_owners_menu_too():
    uses = [prompt(f"Use {item.id}", on=item.id, at_hand=True) for item in PACK.parts[:7]]
    hand = Hand(*uses, *FOR_EACH)
    hand.choose("Ann")
    assert hand.labels == ["Rest", "Heal", "Hurt", "Use f", "Use g"]


def test_a_long_list_has_pages_by_part_and_for_edits_but_the_first_has_what_is_likely():
    drops = [prompt("Drop", on=item.id, likely=item.id == "k") for item in PACK.parts]
    edits = [prompt(f"Score {n}", Number("N", 0, 9, n), role="field", on="ann") for n in range(6)]
    hand = Hand(*FOR_EACH, *drops, *edits)
    hand.choose("Ann")
    assert [tab.label for tab in hand.face.tabs] == ["Actions", "Pack", "Pack 2", "Edit"]
    assert hand.labels == ["Drop", "Rest", "Heal", "Hurt"]
    assert hand.face.lit == "k"
    hand.press("next")
    assert hand.labels[:2] == ["Drop (a)", "Drop (b)"]
    hand.press("next", "next", "next")
    assert hand.labels[0] == "Drop"
    hand.press("next", "back")
    assert hand.cursor.at_rest
    assert hand.sent == []


def test_an_edit_opens_on_its_number_and_has_its_words_last():
    gift = prompt("Gift", Text("Name", "Knife"), Number("Points", 0, 9, 2), role="field", on="ann")
    hand = Hand(gift)
    hand.press("select", "plus")
    assert [cell.label for cell in hand.face.cells] == ["Points", "Name"]
    hand.press("next")
    assert hand.sent == [("Gift/ann", "Knife", 3)]


def test_while_play_only_waits_for_a_step_no_piece_is_offered_until_someone_looks():
    hand = Hand(prompt("Go on", role="step"), *FOR_EACH)
    assert (hand.face.spoken, hand.face.captions["select"]) == ("Go on", "Open")
    hand.press("minus")
    assert (hand.face.spoken, hand.face.captions["select"]) == ("Ann", "Open")


def test_an_action_stays_at_hand_and_back_then_undoes():
    hand = Hand(*FOR_EACH)
    hand.press("select", "plus", "select", "select", "back")
    assert hand.sent == [("Heal/ben",), ("Heal/ben",), (UNDO.id,)]


def test_a_piece_opens_on_what_this_table_did_last():
    hand = Hand(*FOR_EACH)
    hand.press("select", "minus", "select")
    hand.choose("Cy")
    assert hand.face.spoken == "Hurt"


def test_a_habit_passes_from_person_to_person_though_its_title_names_them():
    named = [prompt(f"{verb} {name}", on=who) for who, name in PEOPLE for verb in ("Rest", "Hurt")]
    hand = Hand(*named)
    hand.choose("Hurt Ann")
    hand.choose("Cy")
    assert hand.face.spoken == "Hurt Cy"


def test_back_returns_to_a_dial_that_select_has_run_past():
    dial = prompt("DR", Number("DR", 1, 20, 11), role="dial")
    hand = Hand(dial, *FOR_EACH)
    hand.press("select")
    assert (hand.face.lit, hand.face.captions["back"]) == ("ben", "Back to DR")
    hand.press("back", "plus")
    assert hand.sent == [("DR/", 12)]


def test_several_people_are_ticked_on_the_scene():
    hand = Hand(prompt("Blast", Several("Who", PEOPLE), at_hand=True))
    hand.press("select")
    with pytest.raises(Refusal, match="Tick some"):
        hand.press("next")
    hand.press("select", "plus", "select")
    assert hand.face.chosen == ("ann", "cy")
    hand.press("next", "select", "minus", "select", "next")
    assert hand.sent == [("Blast/", ("ann", "cy")), ("Blast/", ("ann", "ben", "cy"))]


def test_a_list_to_tick_has_a_way_on_to_the_next_ask():
    hand = Hand(prompt("Blast", Several("Who", PEOPLE), Toggle("Fire"), at_hand=True))
    hand.press("select", "select")
    hand.choose("Go on")
    hand.press("plus", "select")
    assert hand.sent == [("Blast/", ("ann",), True)]


def test_a_large_number_goes_by_tens_at_its_second_stop_or_when_held():
    hand = Hand(prompt("Foe", Number("Hit points", 1, 999, 10), at_hand=True))
    hand.press("select")
    hand.set("Hit points", "59")
    assert (hand.presses, hand.face.captions["plus"]) == (8, "Ten more")
    hand.press("back")
    for held in range(12):
        hand.press("plus", held=held)
    hand.press("next")
    assert hand.sent == [("Foe/", 89)]


def test_dice_of_several_kinds_are_told_apart_by_their_labels():
    hand = Hand(prompt("Throw", Dice("d8", 8, 1), Dice("fire d6", 6, 2), at_hand=True))
    hand.press("select")
    assert [cell.label for cell in hand.face.cells] == ["d8", "fire d6 1", "fire d6 2"]


def test_an_empty_name_starts_on_a_suggestion_and_spelling_says_what_select_does():
    hand = Hand(prompt("Add", Text("Name", suggestions=("Kit", "Lu")), at_hand=True))
    hand.press("select", "next", "select", "minus")
    assert hand.sent == [("Add/", "Kit")]
    assert hand.face.captions["select"] == "Spell it"


def test_a_turned_wheel_lets_go_of_an_option_that_has_gone():
    asked = prompt("Length", Choice.of("Length", ["60", "65"]), Toggle("Loud"), role="step")
    hand = Hand(asked)
    hand.press("plus")
    hand.prompts = (structs.replace(asked, asks=(Choice.of("Length", ["59"]), asked.asks[1])),)
    hand.settle()
    assert hand.face.cells[0].text == "59"


@pytest.mark.parametrize("kind", GAMES)
def test_a_button_with_no_caption_does_nothing_and_one_thing_at_most_is_lit(kind):
    chance = random.Random(kind)
    for match in list(every_action.states(GAMES[kind], 40))[::8]:
        cursor = every_action.at_rest(match)
        for button in chance.choices(BUTTONS, (2, 3, 4, 5, 1, 1), k=150):
            face = cursor.face
            assert sum(cell.focused for cell in (*face.cells, *face.items)) <= 1
            with suppress(Refusal):
                after, answer = cursor.pressed(button)
                assert button in face.captions or (after, answer) == (cursor, None)
                cursor = after.settled(cursor.situation)
