from collections import Counter

import pytest

from engine.core.errors import Refusal
from engine.core.prompts import GM, ROOM
from engine.godeater import ladder, odds
from engine.godeater.catalogue import CATALOGUE
from engine.godeater.state import Ability, Character, Held, Roll, Side
from tests.support.keyed import KeyedPlay

ENTRIES = {entry.name: entry for entry in CATALOGUE}
PLAIN = [99, 97, 94, 90, 85, 79, 72, 64, 55, 45, 36, 28, 21, 15, 10, 6, 3, 1]
ADVANTAGE = [99.99, 99.91, 99.64, 99, 97.75, 95.59, 92.16, 87.04, 79.75, 69.75, 59.04, 48.16,
             37.59, 27.75, 19, 11.64, 5.91, 1.99]  # fmt: skip
DISADVANTAGE = [98.01, 94.09, 88.36, 81, 72.25, 62.41, 51.84, 40.96, 30.25, 20.25, 12.96, 7.84,
                4.41, 2.25, 1, 0.36, 0.09, 0.01]  # fmt: skip


def adventure(*held, dr=11, expertise=0, pools=(7, 7, 7), harm=(), **rules):
    abilities = tuple(Ability(7, pool, expertise) for pool in pools)
    ann = Character("a", "Ann", abilities, harm=harm, held=tuple(Held(ENTRIES[n]) for n in held))
    bo = Character("b", "Bo", (Ability(7, 7, 0),) * 3)
    play = KeyedPlay("godeater")
    play.arrange(party=(ann, bo), roll=Roll((Side("a"),), dr), adventure=1, **rules)
    return play


def call(play):
    return play.match.outlook.scene.throw.call


def hit(play, level, source="attack", who="a"):
    play.answer("harm-one", who, source)
    play.answer("harm-level", level)
    play.next()
    return play.state[who].harm


def pools(play):
    return tuple(ability.pool for ability in play.state["a"].abilities)


@pytest.mark.parametrize(("edge", "table"), [(0, PLAIN), (1, ADVANTAGE), (-1, DISADVANTAGE)])
def test_the_odds_table(edge, table):
    found = [odds.chance(need, edge) * 100 for need in range(2, 22)]
    assert found == pytest.approx([100, *table, 0])


def test_the_catalogue_is_whole():
    kinds = Counter(entry.kind for entry in CATALOGUE)
    assert kinds == {"Gadget": 15, "Arcana": 12, "Advancement": 11, "Ability": 9}


def test_spend_and_expertise_lower_the_need():
    play = adventure(dr=12, expertise=2)
    play.answer("spend", 1)
    assert call(play) == "Need 10 · 64%"
    play.answer("throw", (1, 2))
    assert pools(play) == (6, 7, 7)


@pytest.mark.parametrize(
    ("name", "shown"), [("Chameleonoid Fungus", 79), ("Chimera", 45), ("Lesser Phoenix", 28)]
)
def test_the_sample_threats(name, shown):
    play = adventure()
    play.answer("sample-threat", name)
    assert call(play).endswith(f" {shown}%")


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
    play.answer("total", total)
    assert verdict in play.news


@pytest.mark.parametrize(("edge", "kept"), [("1", 11), ("-1", 9)])
def test_an_edge_compares_whole_pairs_and_pays_once(edge, kept):
    play = adventure()
    play.answer("edge", edge)
    play.answer("spend", 2)
    play.answer("throw", (9, 2))
    assert not play.prompts("spend")
    play.answer("throw", (8, 1))
    assert (play.state.roll.result.totals, pools(play)[0]) == ((kept,), 5)


@pytest.mark.parametrize(
    ("setting", "most", "need"),
    [({}, 4, 11), ({"cap_includes_expertise": True}, 2, 13), ({"pools": (2, 7, 7)}, 2, 13)],
)
def test_the_cap_on_spending(setting, most, need):
    play = adventure(dr=16, expertise=2, **setting)
    play.answer("spend", most)
    assert call(play).startswith(f"Need {need} ")
    with pytest.raises(Refusal):
        play.answer("spend", most + 1)


def test_an_opposed_tie_is_rerolled_at_no_further_cost():
    play = adventure(expertise=1)
    play.answer("oppose", "b")
    play.answer("a/spend", 2)
    play.answer("throw", (5, 5, 6, 7))
    assert play.state.roll.result is None
    play.answer("throw", (1, 1, 6, 7))
    assert (call(play), pools(play)[0]) == ("Bo wins", 5)


@pytest.mark.parametrize(
    ("before", "level", "after"),
    [
        ((2,), 2, (2, 3)),
        ((2, 3), 2, (2, 3, 4)),
        ((3,), 1, (1, 3)),
        ((1, 2), 1, (1, 2, 3)),
        ((), 7, (4,)),
    ],
)
def test_harm_climbs(before, level, after):
    assert ladder.marked(before, level) == after


def test_death_waits_for_confirmation():
    play = adventure()
    assert [hit(play, 1) for _ in range(4)] == [(1,), (1, 2), (1, 2, 3), (1, 2, 3)]
    play.answer("react", "take")
    assert play.state["a"].status == "dead"
    assert play.prompts("b/total")


def test_bastion_softens_attacks_and_not_hazards():
    assert hit(adventure("Bastion", harm=(1,)), 2) == (1, 2)
    assert hit(adventure("Bastion"), 3, "hazard") == (3,)


def test_weaponmaster_adds_harm_before_the_compass_caps_it():
    for compass, expected in ((False, (3,)), (True, (1,))):
        play = adventure("Weaponmaster", "Trickster's Compass")
        play.answer("sample-threat", "Chimera")
        if compass:
            play.answer("use/Trickster")
        play.answer("total", 20)
        play.answer("harm-level", 2)
        play.next()
        assert play.state.threat.harm == expected


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("Blessed Godsblood", (1, 3), (1,)),
        ("Second Wind", (1, 3), (1, 2)),
        ("Second Wind", (2, 3), (2,)),
        ("Second Wind", (1,), ()),
        ("Godsblood of the Phoenix", (1, 3), ()),
    ],
)
def test_healing(name, before, after):
    play = adventure(name, harm=before)
    play.answer(f"use/{name}")
    assert play.state["a"].harm == after
    assert not play.prompts(f"use/{name}")


@pytest.mark.parametrize(("total", "left", "harm"), [(9, 3, None), (10, 2, (3,))])
def test_only_a_successful_cast_costs_a_use(total, left, harm):
    play = adventure("Scorching Beam", pools=(7, 7, 5))
    play.answer("sample-threat", "Lesser Phoenix")
    play.answer("use/Scorching Beam", "threat")
    play.answer("spend", 2)
    play.answer("total", total)
    assert (pools(play)[2], play.state["a"].held[0].left, play.state.threat.harm) == (3, left, harm)
    play.next()
    assert play.state.roll.dr == 13


def test_snakebite_is_spent_even_on_a_miss():
    play = adventure("Snakebite", expertise=1)
    play.answer("use/Snakebite")
    play.answer("purpose", "attack")
    assert call(play).startswith("Need 14 ")
    play.answer("total", 13)
    assert (call(play), play.state["a"].effects) == ("13: failure", ())


def test_edges_from_effects_cancel():
    play = adventure("Shroud of Mists", "Agonising Ray")
    play.answer("sample-threat", "Chimera")
    edges = []
    for arcana in ("Shroud", "Agonising"):
        play.answer(f"use/{arcana}")
        play.answer("total", 20)
        play.next()
        play.answer("purpose", "attack")
        edges.append(odds.edge(play.state, play.state.roll.sides[0]))
    assert edges == [-1, 0]


def test_a_short_rest_gives_one_point_and_no_healing():
    play = adventure(pools=(7, 0, 6), harm=(2,))
    play.answer("end-encounter", True)
    assert (pools(play), play.state["a"].harm) == ((7, 1, 7), (2,))


def test_a_bargain_lasts_until_the_adventure_ends():
    play = adventure(harm=(1,))
    play.answer("a/bargain")
    stamina = play.state["a"].abilities[0]
    assert (stamina.score, stamina.pool) == (5, 5)
    play.answer("end-adventure")
    ann = play.state["a"]
    assert (ann.abilities[0].score, pools(play)[0], ann.harm, len(ann.marks)) == (7, 7, (), 1)


def test_the_halo_cancels_a_hit_that_climbs_to_three_but_not_a_direct_four():
    play = adventure("Hardlight Halo", harm=(2,))
    hit(play, 2)
    play.answer("react", "halo")
    assert (play.state["a"].status, play.state["a"].harm) == ("emitter", (2,))
    play.answer("regrow")
    assert hit(play, 4) == ()
    assert play.prompt("react").asks[0].allowed == ["retire", "take"]


@pytest.mark.parametrize(("total", "choices"), [(10, None), (9, ["retire", "take"])])
def test_rampage_gets_one_attempt(total, choices):
    play = adventure("None Shall Stop My Rampage!")
    hit(play, 4)
    play.answer("react", "None Shall Stop My Rampage!")
    play.answer("total", total)
    assert next((p.asks[0].allowed for p in play.prompts("react")), None) == choices


def test_marrow_wears_off_with_the_encounter():
    play = adventure("Sublime Marrow", harm=(3,))
    play.answer("use/Sublime Marrow", "a")
    assert hit(play, 1) == (1,)
    play.answer("end-encounter")
    assert play.state["a"].harm == (3,)


def test_smothering_a_bomb_spares_the_rest():
    play = adventure("Bomb")
    play.answer("use/Bomb", True, True, "b")
    assert (play.state["a"].harm, play.state["b"].harm) == ((), (3,))


def test_fire_oil_burns_again_those_who_stay():
    play = adventure("Fire Oil")
    play.answer("use/Fire Oil", True, True)
    play.answer("burn-again", False, True)
    assert (play.state["a"].harm, play.state["b"].harm) == ((1,), (1, 2))


def test_scores_can_be_rolled_and_then_arranged():
    play = KeyedPlay("godeater")
    who = play.state.party[0].id
    play.answer(f"{who}/roll-scores")
    for dice in ((1, 2), (6, 6), (4, 4)):
        play.answer("score", dice)
    play.answer(f"{who}/arrange", "12 / 8 / 3", "0 / 2 / 1")
    assert play.state.party[0].abilities == (Ability(12, 12, 0), Ability(8, 8, 2), Ability(3, 3, 1))


def test_a_home_made_arcana_works_like_any_other():
    play = adventure()
    play.answer("invent-arcana", "Spark", "It stings.", "harm 2", 1, 5)
    play.answer("a/gain/Arcana", "Spark")
    play.answer("use/Spark", "b")
    play.answer("total", 6)
    assert play.state["b"].harm == (2,)


def test_overloading_warns_and_drops_nothing():
    play = adventure(*["Bomb"] * 7)
    play.answer("a/gain/Gadget", "Bomb")
    assert ("the limit is 7" in play.news, play.state["a"].carried) == (True, 8)


@pytest.mark.parametrize("viewer", [ROOM, "b"])
def test_prepared_threats_and_omens_stay_secret(viewer):
    play = adventure()
    before = play.match.view(viewer)
    play.answer("prepare", "Gloomwyrm", 17, "vast", by=GM)
    play.answer("omen", "a", "Beware", by=GM)
    assert play.match.view(viewer) == before
    assert "Beware" in str(play.match.view("a").panels)
    play.answer("announce/Gloomwyrm", by=GM)
    assert play.news == "Gloomwyrm appears: DR 17."


def test_a_pending_cast_is_not_taken_for_the_reaction_to_a_death():
    play = adventure("Tenebrous Eidolon", "Bomb", harm=(2, 3))
    play.answer("use/Tenebrous")
    play.answer("use/Bomb", True)
    assert (bool(play.prompts("react")), play.prompts("throw")) == (True, [])


def test_raising_the_dr_drops_the_degrees_below_it():
    play = adventure()
    play.answer("degrees", 13)
    play.answer("/dr", 18)
    play.answer("total", 14)
    assert call(play) == "14: failure"


def test_the_ray_helps_arcana_cast_at_its_target():
    play = adventure("Agonising Ray", "Scorching Beam")
    play.answer("sample-threat", "Chimera")
    play.answer("use/Agonising")
    play.answer("total", 20)
    play.answer("use/Scorching")
    assert call(play) == "Need 12 · 69.75%"


def test_a_tie_leaves_the_spends_locked():
    play = adventure()
    play.answer("oppose", "b")
    play.answer("total", 9, 9)
    assert not play.prompts("spend")


def test_a_home_made_ability_without_a_limit_can_be_used_again_and_again():
    play = adventure()
    play.answer("invent-ability", "Wasp", "Sting", "", "harm 1", 0)
    play.answer("a/gain/Ability/True", "Sting")
    for _ in range(2):
        play.answer("use/Sting", "b")
    assert play.state["b"].harm == (1, 2)
