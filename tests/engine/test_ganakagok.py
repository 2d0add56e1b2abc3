from collections import Counter
from dataclasses import replace
from itertools import combinations_with_replacement
from math import factorial, prod

import pytest

from engine.core.asks import DECK
from engine.core.errors import Refusal
from engine.core.prompts import GM, ROOM
from engine.ganakagok import dice, turns
from engine.ganakagok.deck import CARDS
from engine.ganakagok.state import (
    SPIRITS,
    AncientRule,
    Character,
    FateRule,
    Pool,
    Rules,
    Secrets,
    Trait,
    Turn,
)
from tests.support.play import Play

GIFTS = (Trait("Goods", "Sled", 3), Trait("Lore", "Saga", 2), Trait("Sun", "Sun Mana", 3))


def night(players=3, **changes):
    cast = tuple(
        Character(
            name,
            name,
            "Clan",
            ("", "", "", "wise", "chief"),
            (1, 3, 5, 1),
            GIFTS,
            (Trait("Hate", "Rival"),),
        )
        for name in ("Dave", "Eve", "Fay", "Gus")[:players]
    )
    play = Play("ganakagok")
    play.arrange(
        characters=cast, people=(), ties=(), phase="scene", turn=Turn("Dave"), good=5, bad=5
    )
    play.arrange(**changes)
    return play


def faces(digits):
    return tuple(map(int, digits))


def staked(play, risk, attribute="Face"):
    play.answer("description", "6S")
    play.answer("risk", risk)
    play.answer("attribute", attribute)
    return play


def rolled(digits, attribute="Face", play=None):
    play = staked(play or night(), f"{len(digits)}H", attribute)
    play.answer("Throw", faces(digits))
    return play


def sort(play):
    return tuple(turns.standing(play.state, play.state.turn))


def pools(**amounts):
    return {spirit: Pool(amounts.get(spirit.split()[0].lower(), 0), "2S") for spirit in SPIRITS}


def mana(play):
    return tuple(play.state.mana(spirit) for spirit in SPIRITS)


def end_round(play):
    cast = tuple(play.state.names())
    play.arrange(phase="medicine", turn=Turn(cast[-1]), done=cast[:-1])
    play.answer("End the round")


def test_the_deck():
    assert set(CARDS) == set(DECK)
    assert [CARDS[f"{rank}D"].strength for rank in ("2", "10", "J", "Q", "K", "A")] == [
        2,
        10,
        12,
        14,
        14,
        16,
    ]
    assert str(CARDS["AS"]) == "Ancient of Tears (Polar Bear: to master or overcome)"


def test_the_rulebooks_turn():
    play = rolled("1123334556")
    assert (sort(play), play.state.turn.go.who) == ((2, 4, 3, 1), GM)
    play.answer("as they lie", faces("1144444666"))
    assert (sort(play), turns.pips_made(play.state.turn, GM), play.news) == ((2, 0, 5, 3), 7, "")
    play.answer("The GM is done")
    play.answer("Dave passes")
    play.answer("Eve passes")
    play.answer("as they lie", faces("1144444556"))
    assert sort(play) == (2, 0, 7, 1)
    play.answer("Fay is done")
    play.answer("The GM passes")
    play.answer("as they lie", faces("1133344556"))
    play.answer("consequence", "AH")
    assert (sort(play), play.state.budget) == ((2, 3, 4, 1), 16)
    assert play.news.startswith("The GM narrates")

    for name in ("Ka", "Ki", "Ku"):
        play.answer("Spend the card/Add a person", name)
    for ends in (("Ka", "Ki"), ("Ki", "Ku"), ("Ku", "Ka")):
        play.answer("Add a tie", *ends)
    for name, points in (("Ka", 4), ("Ki", 2), ("Ku", 2)):
        play.answer("Give Gift points", name, points)
    assert play.state.budget == 2
    for purchase in ("Own Good +1", "Village Good +1", "Rival (Hate) +1"):
        play.answer("spend", purchase)
    dave = play.state["Dave"]
    assert (dave.good, play.state.good, dave.burdens[0].strength) == (1, 6, 2)
    play.answer("Pass the spotlight")
    assert play.state.turn.who == "Eve"


@pytest.mark.parametrize(
    ("digits", "attribute", "groups", "narrator"),
    [
        ("113334556", 3, (2, 3, 3, 1), "gm"),
        ("11666", 1, (2, 0, 0, 3), "player"),
        ("2556", 5, (0, 3, 0, 1), "player"),
        ("1346", 3, (1, 1, 1, 1), "stasis"),
    ],
)
def test_sorting_and_who_narrates(digits, attribute, groups, narrator):
    result = dice.sort(faces(digits), attribute)
    assert (result, result.narrator) == (groups, narrator)


@pytest.mark.parametrize(
    ("count", "row"),
    [
        (2, [13.9, 27.8, 33.3, 33.3, 58.3, 27.8]),
        (4, [11.5, 16.5, 38.3, 23.5, 72.0, 16.5]),
        (6, [9.1, 11.3, 40.3, 19.3, 79.6, 11.3]),
        (10, [5.7, 6.1, 42.4, 15.2, 88.2, 6.1]),
        (16, [2.9, 2.8, 44.0, 12.1, 94.4, 2.8]),
    ],
)
def test_the_chance_of_leading(count, row):
    found = []
    for attribute in (2, 3, 4):
        leads = Counter()
        for roll in combinations_with_replacement(range(1, 7), count):
            result = dice.sort(roll, attribute)
            ways = factorial(count) // prod(factorial(roll.count(face)) for face in set(roll))
            leads[max(min(result.advantage - result.disadvantage, 1), -1)] += ways
        found += [round(100 * leads[lead] / 6**count, 1) for lead in (1, 0)]
    assert found == row


def test_stasis_leaves_no_budget_but_the_medicine_is_spent():
    play = rolled("1346")
    play.answer("consequence", "KD")
    assert (play.state.budget, play.state.turn.good, play.state.turn.bad) == (0, 1, 1)


def test_pipping_ends_when_all_but_the_last_actor_have_passed():
    play = rolled("2223", play=night(players=2))
    for change in ("2224", None, "2223", None, None):
        assert not play.state.turn.go.over
        if change:
            play.answer("as they lie", faces(change))
        play.next()
    assert play.state.turn.go.over


def test_overspending_warns_and_does_not_block():
    play = rolled("2222222")
    play.answer("as they lie", faces("6666666"))
    assert (sort(play), "can justify" in play.news) == ((0, 0, 0, 7), True)


def test_added_dice_lock_their_gift_and_new_bad_waits():
    play = staked(night(), "QH")
    for source, points in (("Goods: Sled", 2), ("Village Good", 1), ("Add village Bad", 1)):
        play.answer("Add dice", source, points)
    play.answer("Throw 18", (2,) * 10)
    play.answer("Let Vigil roll the 8")
    assert (len(play.state.turn.faces), play.state.good, play.state.bad) == (18, 4, 6)
    assert "Goods: Sled" not in play.prompt("Pay for pips/Dave").asks[0].allowed
    assert dict(play.prompt("Pay for pips/GM").asks[0].options)["Village Bad"].endswith("(5)")


@pytest.mark.parametrize("told", [True, False])
def test_mana_is_capped_by_its_pool_and_turns_the_card_over(told):
    play = rolled("45", play=night(secrets=Secrets({"Sun": "2C"} if told else {})))
    play.answer("Pay for pips/Dave", "Sun Mana", 3)
    if not told:
        play.answer("Turn over the card of the Sun", "2C")
    state = play.state
    assert (state.turn.draws[0].points, state.mana("Sun"), state["Dave"].mana("Sun")) == (2, 0, 3)
    assert state.pools["Sun"].issue == "2C"


def test_used_lore_is_lost_and_public_from_the_next_turn():
    play = rolled("45")
    play.answer("Pay for pips/Dave", "Lore: Saga", 1)
    assert Trait("Lore", "Saga", 1) in play.state["Dave"].gifts
    assert "Public Lore: Saga" not in play.prompt("Pay for pips/Eve").asks[0].allowed
    play.answer("consequence", "2D")
    play.next()
    assert "Public Lore: Saga" in staked(play, "3C").prompt("Add dice").asks[0].allowed


def test_medicine_must_be_spent_in_different_ways():
    play = rolled("666")
    play.answer("consequence", "2D")
    play.answer("spend", "Village Bad +2")
    with pytest.raises(Refusal, match="chosen already"):
        play.answer("spend", "Village Bad +1")
    play.answer("spend", "Rival (Hate) +1")
    assert play.prompts("Pass the spotlight")


def test_an_issue_lends_pips_and_is_replaced_by_the_consequence():
    play = night(pools=pools(sun=9))
    play.answer("description", "6S")
    play.answer("Tackle", "Sun")
    rolled("22", play=play)
    assert "8 card pips" in play.match.outlook.scene.spread.detail
    play.answer("consequence", "4D")
    play.answer("What becomes of the Sun", "-")
    assert (play.state.mana("Sun"), play.state.pools["Sun"].issue) == (5, "4D")


def test_a_solved_situation_joins_a_hand_that_others_can_only_count():
    play = night()
    play.answer("Situations/Lay one", "Hunger", "9C")
    rolled("22", play=play).answer("consequence", "4D")
    play.answer("Solve a situation/Hunger")
    assert "Nine of Storms" in str(play.match.view("Dave").panels)
    assert "Nine of Storms" not in str(play.match.view("Eve"))


def test_the_pools_at_a_rounds_end():
    play = night(4, stage=1, good=6, bad=14, pools=pools(stars=9, sun=4, ancestors=12))
    end_round(play)
    assert mana(play)[:3] == (-1, 14, 9)


def test_the_sample_rule_for_the_ancient_ones():
    play = night(4, pools=pools(stars=16, sun=3, ancient=7), secrets=Secrets(ancient=AncientRule()))
    end_round(play)
    assert (mana(play), play.state.phase) == ((11, 6, 5, 9), "plays")


def test_without_a_phone_the_table_is_asked_for_outcomes():
    play = night(rules=Rules(stages="counter"))
    end_round(play)
    play.answer("Ancient Ones’ rule", 2, "Sun")
    assert list(map(str, play.match.outlook.scene.pools)) == ["? -4", "? +2", "? +4", "? +2"]
    play.next()
    play.answer("Does the stage advance", True)
    assert play.state.progress == 1


@pytest.mark.parametrize(("plays", "progress"), [(True, 0), (False, 1)])
def test_a_held_card_can_hold_the_stage_back(plays, progress):
    play = night(
        phase="plays", turn=None, rules=Rules(stages="counter"), pools=pools(sun=10, stars=7)
    )
    play.become(play.state.having(replace(play.state["Eve"], hand=(None,))))
    if plays:
        play.answer("Eve may lay", "4D")
        play.answer("Play the Four of Stars", "subtract")
    else:
        play.next()
    play.next()
    assert (play.state.mana("Sun"), play.state.progress) == (6 if plays else 10, progress)


def test_the_morning():
    secrets = Secrets(fate=FateRule("sun"))
    play = night(2, phase="stage", turn=None, stage=3, good=12, bad=7, secrets=secrets)
    play.arrange(pools=pools(stars=-5, sun=2))
    play.become(play.state.having(replace(play.state["Eve"], gifts=(), good=1)))
    play.answer("Turn over", "QD")
    while not play.match.outlook.over:
        play.next()
    assert play.state.fates == (
        "Dave has mastered the Sun, and reads the fate of Ganakagok.",
        "The village fares ill: 12 Good against 12 Bad.",
        "Dave fares ill: 0 Good against 0 Bad.",
        "Eve fares well: 1 Good against 0 Bad.",
    )


def test_guided_creation():
    play = Play("ganakagok")
    who = play.state.characters[0].id
    play.answer("Make this character", by=who)
    for card in ("5S", "3D", "QC"):
        play.answer("lay a card", card, by=who)
        play.answer("What", by=who)
    play.answer("who are you", "Onikapu", by=who)
    with pytest.raises(Refusal, match="add up to 11"):
        play.answer("share out", 5, 2, 2, 2, by=who)
    play.answer("share out", 5, 2, 2, 1, by=who)
    assert "never lead" in play.news
    for gift in (("Love", "Juinapa", 4), ("Ancestors", "", 3), ("Stars", "", 3)):
        play.answer("of Gifts left", *gift, by=who)
    play.answer("lay a card", "KH", by=who)
    play.answer("a Burden of Hate", by=who)
    made = play.state[who]
    assert made.characteristics[:3] == ("Chill in the Bones", "Torchlight", "Stranger")
    assert [gift.kind for gift in made.gifts] == ["Love", "Ancestors", "Goods", "Stars"]
    assert [burden.kind for burden in made.burdens] == ["Scars", "Hate"]
    assert (who, "Juinapa") in [tie.ends for tie in play.state.ties]
    assert play.prompts("Begin")


@pytest.mark.parametrize("viewer", [ROOM, "Dave"])
def test_the_gms_secrets_do_not_show_even_after_a_round(viewer):
    views = []
    for card, rule in (("AS", AncientRule()), ("2S", AncientRule("Always", 2, 3, "Stars"))):
        play = night(
            secrets=Secrets(dict.fromkeys(SPIRITS, card), {}, rule, FateRule("custom", card))
        )
        end_round(play)
        views.append((play.match.view(viewer), play.match.view(GM)))
    assert views[0][0] == views[1][0]
    assert views[0][1] != views[1][1]


def test_a_rule_that_is_given_when_asked_for_is_applied_unseen():
    play = night()
    end_round(play)
    play.answer("The Ancient Ones’ rule", "Always", by=GM)
    play.answer("What does the Ancient")
    assert (play.state.pools["Ancient Ones"], play.state.phase) == (Pool(unseen=2), "plays")


def test_dropping_a_player_in_the_morning_skips_nobodys_fate():
    play = night(phase="morning", turn=None, stage=3, fates=("world", "village"))
    play.next()
    play.answer("Players/Drop", "Dave")
    assert play.prompts("The fate of Eve")


def test_ready_made_lore_differs_and_a_renamed_love_keeps_its_tie():
    play = Play("ganakagok")
    assert len({g.name for c in play.state.characters for g in c.gifts if g.kind == "Lore"}) == 3
    play.answer("Love: Kevaq", "Mum")
    assert (play.state.people[0].name, play.state.ties[0].ends[1]) == ("Mum", "Mum")
