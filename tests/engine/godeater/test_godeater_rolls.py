import pytest

from engine.core.errors import Refusal
from engine.core.prompts import ROOM
from engine.godeater import odds
from tests.support.godeater import adventure

PLAIN = [99, 97, 94, 90, 85, 79, 72, 64, 55, 45, 36, 28, 21, 15, 10, 6, 3, 1]
ADVANTAGE = [99.99, 99.91, 99.64, 99, 97.75, 95.59, 92.16, 87.04, 79.75, 69.75, 59.04, 48.16,
             37.59, 27.75, 19, 11.64, 5.91, 1.99]  # fmt: skip
DISADVANTAGE = [98.01, 94.09, 88.36, 81, 72.25, 62.41, 51.84, 40.96, 30.25, 20.25, 12.96, 7.84,
                4.41, 2.25, 1, 0.36, 0.09, 0.01]  # fmt: skip


@pytest.mark.parametrize(("edge", "table"), [(0, PLAIN), (1, ADVANTAGE), (-1, DISADVANTAGE)])
def test_the_odds_table(edge, table):
    found = [odds.chance(need, edge) * 100 for need in range(2, 22)]
    assert found == pytest.approx([100, *table, 0])


def test_spend_and_expertise_lower_the_need():
    play = adventure(dr=12, expertise=2)
    play.spend(1)
    assert play.shown.call == "Need 10 · 64%"
    play.answer("throw", (1, 2))
    assert play.pools() == (6, 7, 7)


def test_a_roll_says_what_it_needs_and_why():
    assert adventure(expertise=1).shown.why == "To beat DR 11 with Expertise 1, throw 11."


@pytest.mark.parametrize(
    ("name", "percent"), [("Chameleonoid Fungus", 79), ("Chimera", 45), ("Lesser Phoenix", 28)]
)
def test_the_sample_threats(name, percent):
    play = adventure()
    play.meet(name)
    play.answer("a/take-roll")
    assert play.shown.call.endswith(f" {percent}%")


@pytest.mark.parametrize(
    ("setting", "dice", "success"),
    [
        ({}, (5, 6), False),
        ({"meeting_succeeds": True}, (5, 6), True),
        ({"dr": 20}, (10, 10), False),
        ({"dr": 20, "expertise": 1}, (10, 10), True),
    ],
)
def test_a_roll_must_beat_its_dr(setting, dice, success):
    play = adventure(**setting)
    play.answer("throw", dice)
    assert play.match.outlook.lights.verdict is success


@pytest.mark.parametrize(
    ("meet", "total", "verdict"),
    [
        (False, 12, "fails"), (False, 13, "DR 12"), (False, 18, "DR 12"), (False, 19, "DR 18"),
        (True, 12, "beats DR 12"), (True, 17, "DR 12"), (True, 18, "DR 18"),
    ],
)  # fmt: skip
def test_degrees_of_success(meet, total, verdict):
    play = adventure(dr=12, meeting_succeeds=meet)
    play.answer("degrees", 18)
    play.roll(total)
    assert verdict in play.news


def test_raising_the_dr_drops_the_degrees_below_it():
    play = adventure()
    play.answer("degrees", 13)
    play.answer("room/dr", 18)
    play.roll(14)
    assert play.shown.call == "14: failure"


@pytest.mark.parametrize(("edge", "kept"), [(1, 11), (-1, 9)])
def test_an_edge_compares_whole_pairs_and_pays_once(edge, kept):
    play = adventure()
    play.answer(f"edge/{edge}")
    play.spend(2)
    play.answer("throw", (9, 2))
    assert not play.prompts("spend")
    play.answer("throw", (8, 1))
    assert play.state.roll.result.totals == (kept,)
    assert play.pools() == (5, 7, 7)


@pytest.mark.parametrize(
    ("edge", "first", "chance"),
    [(1, (1, 2), 0.45), (1, (9, 9), 1), (-1, (1, 2), 0), (-1, (9, 9), 0.45)],
)
def test_the_odds_of_a_second_throw_count_the_first(edge, first, chance):
    play = adventure(dr=11)
    play.answer(f"edge/{edge}")
    play.answer("throw", first)
    assert play.shown.chance == chance


def test_advantage_takes_four_dice_thrown_together_as_two_pairs():
    play = adventure()
    play.answer("edge/1")
    play.answer("pairs", (9, 2, 8, 1))
    assert play.state.roll.result.totals == (11,)


@pytest.mark.parametrize(
    ("setting", "most", "need"),
    [({}, 4, 11), ({"cap_includes_expertise": True}, 2, 13), ({"pools": (2, 7, 7)}, 2, 13)],
)
def test_the_cap_on_spending(setting, most, need):
    play = adventure(dr=16, expertise=2, **setting)
    play.spend(most)
    assert play.shown.call.startswith(f"Need {need} ")
    with pytest.raises(Refusal):
        play.spend(1)


def test_between_rolls_spending_from_a_pool_takes_the_roll_with_that_ability():
    play = adventure(called=False)
    play.answer("b/spend/2", by="b")
    play.roll(10, "b")
    assert play.pools("b") == (7, 7, 6)


def test_a_roll_that_is_awaited_is_taken_only_by_saying_so():
    play = adventure()
    play.give("b", "Illusory Cloak")
    assert not play.prompts("b/spend")
    assert play.prompt("b/take-roll").title == "Take the roll from Ann"
    play.spend(3)
    assert "Ann is about to throw" in play.prompt("b/take-roll").confirm
    assert "Ann is about to throw" in play.prompt("b/use/").confirm


def test_a_new_threat_waits_for_a_casting():
    play = adventure("Illusory Cloak")
    play.answer("use/Illusory")
    play.meet("Lesser Phoenix")
    assert play.shown.caption == "Ann · Illusory Cloak · DR 7"
    play.roll(20)
    play.next()
    assert play.shown.caption == "Bo · Presence · Lesser Phoenix, DR 13"


def test_a_new_threat_leaves_a_staked_roll_alone():
    play = adventure()
    play.spend(2)
    before = play.state.roll
    play.meet("Lesser Phoenix")
    assert play.state.roll == before


def test_a_corrected_roll_is_told_in_the_slot_of_the_first_and_with_its_dice():
    play = adventure()
    play.answer("edge/1")
    play.answer("pairs", (1, 2, 3, 6))
    (first,) = play.state.step_events
    play.answer("correct-dice", (1, 2), (3, 9))
    *_, second = play.state.step_events
    assert second.slot == first.slot != ""
    assert [die.face for die in second.dice if die.counts] == [3, 9]


def test_a_spend_shrinks_with_a_pool_that_is_edited_before_the_throw():
    play = adventure()
    play.spend(3)
    play.answer("a/pool/0", 1)
    assert play.state.roll.sides[0].spend == 1


def test_between_rolls_no_dice_are_asked_for():
    play = adventure(called=False)
    assert [p.key for p in play.match.view(ROOM).prompts if p.role == "step" and p.asks] == []


@pytest.mark.parametrize("call", [("room/dr", 12), ("a/ability", "Presence"), ("a/spend/0",)])
def test_touching_the_roll_calls_for_it(call):
    play = adventure(called=False)
    play.answer(*call)
    assert play.prompts("a/throw")


def test_next_passes_the_spotlight_straight_from_a_result():
    play = adventure(dr=13)
    play.roll(5)
    play.next()
    assert play.shown.caption == "Bo · Stamina · DR 13"


def test_a_throw_soon_after_a_roll_repeats_it_but_not_its_spend():
    play = adventure()
    play.meet()
    play.spend(2, ability=1)
    play.roll(10)
    play.throw_unasked(4, 6)
    assert play.news == "Ann rolls 10, needing 12, and fails against DR 11."
    assert play.pools() == (7, 5, 7)


def test_a_throw_repeats_the_roll_even_after_its_harm_is_dealt():
    play = adventure()
    play.roll(5)
    play.answer("deal/1")
    play.throw_unasked(9, 9)
    assert play.shown.call == "18: success"


def test_a_throw_never_repeats_a_casting():
    play = adventure("Illusory Cloak")
    play.cast("Illusory Cloak")
    assert play.ahead == ()


def test_a_throw_does_not_repeat_a_roll_against_a_foe_that_is_gone():
    play = adventure()
    play.meet()
    play.roll(20)
    play.answer("settle-threat")
    assert play.ahead == ()


def test_who_rolled_can_be_put_right_and_the_points_go_back():
    play = adventure(expertise=2)
    play.spend(2)
    play.roll(9)
    play.answer("correct-roll", "b", "Dexterity", 11, 1)
    assert "Bo rolls 9, needing 11, and fails" in play.news
    assert play.pools("a") == (7, 7, 7)
    assert play.pools("b") == (7, 6, 7)


def test_a_roll_cannot_be_given_to_someone_who_could_not_have_paid():
    play = adventure(pools=(1, 7, 7))
    play.spend(3, "b")
    play.roll(9, "b")
    with pytest.raises(Refusal, match="Ann could have spent 1 Stamina at most"):
        play.answer("correct-roll", "a")


def test_a_misread_die_is_corrected_without_paying_twice():
    play = adventure()
    play.spend(1)
    play.answer("throw", (3, 6))
    play.answer("correct-dice", (3, 9))
    assert play.shown.call == "12: success"
    assert play.pools() == (6, 7, 7)


def test_the_first_of_two_throws_can_be_corrected():
    play = adventure()
    play.answer("edge/1")
    play.answer("throw", (6, 6))
    play.answer("correct-dice", (9, 9))
    play.answer("throw", (1, 2))
    assert play.shown.call == "18: success"


def test_a_casting_that_was_misread_as_a_failure_takes_effect():
    play = adventure("Scorching Beam")
    play.meet()
    play.answer("use/Scorching Beam")
    play.answer("throw", (3, 6))
    play.answer("correct-dice", (3, 9))
    assert play.state.threats[0].harm == (3,)


def test_a_casting_that_has_taken_effect_is_not_quietly_turned_into_a_failure():
    play = adventure("Scorching Beam")
    play.cast("Scorching Beam")
    with pytest.raises(Refusal, match="Undo "):
        play.answer("correct-dice", 2)


def test_an_opposed_tie_is_rerolled_at_no_further_cost():
    play = adventure(expertise=1)
    play.answer("oppose", "b")
    play.spend(2)
    play.answer("throw", (5, 5, 6, 7))
    assert not play.prompts("spend")
    play.answer("throw", (1, 1, 6, 7))
    assert play.shown.call == "Bo wins"
    assert play.pools() == (5, 7, 7)


def test_each_rival_enters_their_own_total():
    play = adventure()
    play.answer("oppose", "b")
    play.answer("total", 12, by="b")
    play.answer("total", 9, by="a")
    assert play.news == "Bo beats Ann, 12 to 9."
    assert play.shown.caption == "Ann against Bo · 9 to 12"


def test_a_defender_keeps_snakebite():
    play = adventure("Snakebite")
    play.answer("use/Snakebite")
    play.answer("oppose", "b", "defence")
    play.answer("throw", (5, 5, 4, 4))
    assert play.shown.call == "Ann wins"
    assert [effect.name for effect in play.state["a"].effects] == ["Snakebite"]


def test_whoever_attacks_the_fairest_has_disadvantage():
    play = adventure("Fairest Of Them All")
    play.answer("use/Fairest")
    play.answer("oppose", "b", "defence")
    assert play.edges == [0, -1]


def test_the_shroud_hinders_the_attacker_of_two_rivals_and_only_once():
    play = adventure("Shroud of Mists")
    play.cast("Shroud")
    play.answer("carry-on")
    play.answer("oppose", "b", "attack")
    assert play.edges == [-1, 0]


def test_a_roll_that_is_corrected_after_its_foe_is_gone_still_names_the_foe():
    play = adventure()
    chimera = play.meet()
    play.roll(20)
    play.answer("settle-threat")
    play.answer("correct-dice", 19)
    assert play.state.step_events[-1].whom == chimera


@pytest.mark.parametrize(
    ("total", "consequence", "correction"),
    [
        (5, "deal/2", ("correct-dice", 20)),
        (20, "deal/2", ("correct-dice", 5)),
        (20, "settle-threat", ("correct-dice", 5)),
        (5, "deal/2", ("correct-roll", "b")),
        (20, "deal/2", ("correct-roll", "b")),
        (5, "deal/2", ("correct-roll", "a", "Stamina", 2)),
    ],
)
def test_who_won_is_not_changed_while_the_loser_has_paid(total, consequence, correction):
    play = adventure()
    play.meet()
    play.roll(total)
    play.answer(consequence)
    with pytest.raises(Refusal, match="Undo "):
        play.answer(*correction)
    play.back()
    play.answer(*correction)
    assert "put right" in play.kinds


def test_harm_to_a_bystander_does_not_stand_in_the_way_of_a_correction():
    play = adventure()
    play.meet()
    play.roll(5)
    play.hit(1, who="b")
    play.answer("correct-dice", 20)
    assert "Chimera takes 1-Harm" in play.lines
