"""Sheets, monsters, targets, initiative and conditions."""

from dataclasses import replace

import pytest

from engine.conformance import RandomPlay
from engine.core.errors import Refusal
from engine.core.prompts import GM, ROOM
from engine.open_table.players import carried_over
from tests.support.open_table import GAME, OpenPlay, preset


@pytest.fixture
def play():
    play = OpenPlay(preset("d20"), ["Ann", "Ben"])
    play.monsters("Goblin", 15, 12, 2)
    return play


def longsword(play):
    play.answer("room/new-roll", play.id("Ann"), "Longsword", "Attack", "1D20 + 5", "1d8+3")


def test_a_hit_leads_to_damage_which_comes_off_its_target_and_back_undoes_it(play):
    play.dial(whom="Goblin 2", modifier=5)
    play.throw("d20:10")
    assert play.news == "Ann’s Attack on Goblin 2 comes to 15: Hit."
    play.dial(modifier=3)
    assert play.title == "Ann: throw any dice + 3 for damage"
    play.throw("d6:2,4")
    assert (play.health("Goblin 1"), play.health("Goblin 2")) == (12, 3)
    play.back()
    assert play.health("Goblin 2") == 12


def test_everyone_keeps_their_own_dials_and_an_edge_lasts_one_roll(play):
    play.dial(modifier=5, edge="1", whom="Goblin 2")
    play.throw("d20:2,3")
    assert play.title == "Ann: throw 1d20 + 5"
    play.dial(edge="1")
    play.next()
    assert play.title == "Ben: throw 1d20"
    play.throw("d20:4")
    assert play.state.results[-1].whom == play.id("Goblin 1")


def test_a_critical_doubles_the_dice_of_a_named_roll_and_fells(play):
    longsword(play)
    play.throw("d20:20")
    assert play.title == "Ann: throw 2d8 + 3 for damage"
    play.throw("d8:7", "d8:2")
    assert "Ann fells Goblin 1." in play.news
    play.throw("d20:2")
    assert play.state.results[-1].whom == play.id("Goblin 2")
    play.next()
    play.next()
    assert play.state.in_turn.name == "Goblin 2"


@pytest.mark.parametrize("handfuls", [("d8:5", "d8:4"), ("d8:5,4",)])
def test_a_critical_of_any_dice_waits_for_the_other_half_of_an_odd_handful(play, handfuls):
    play.throw("d20:20", *handfuls)
    assert play.health("Goblin 1") == 3


def test_damage_can_be_halved_even_if_it_felled(play):
    play.throw("d20:17", "d10:10,9")
    play.answer("/halve")
    assert play.news == "Ann’s Damage comes to 19. Goblin 1 takes 9: 3 of 12."
    assert not play.actor("Goblin 1").fallen
    assert not play.prompts("/halve")


def test_hit_points_and_their_most_follow_each_other(play):
    def set_to(**numbers):
        play.answer(f"{play.id('Ann')}/tracker/0/set", **numbers)
        return play.news

    assert set_to(**{"Hit points": 38}) == "Ann’s Hit points: 38 of 38."
    assert set_to(**{"At most": 9}) == "Ann’s Hit points: 9 of 9."
    assert set_to(**{"Hit points": 4}) == "Ann’s Hit points: 4 of 9."


def test_the_fallen_roll_to_stay_alive(play):
    play.answer(f"{play.id('Ann')}/damage", 20)
    play.throw("d20:9")
    assert play.result == (9, "One failure")


@pytest.mark.parametrize(
    ("throws", "damage"),
    [
        (["d20:12", "d8:1,2 d6:1"], 7),
        (["d20:20", "d8:1,1 d6:1,1"], 7),
        (["d20:12 d8:1 d6:2,1"], 7),
    ],
)
def test_extra_dice_that_are_thrown_with_damage_are_added_to_it(play, throws, damage):
    longsword(play)
    play.throw(*throws)
    if play.state.readings:
        play.say("with its damage")
    assert play.health("Goblin 1") == 12 - damage


def test_attack_and_damage_can_be_thrown_together(play):
    longsword(play)
    play.throw("d20:3 d8:8", "d8:4 d20:12")
    assert play.health("Goblin 1") == 5


def test_a_second_attack_is_not_taken_for_the_damage_of_the_first(play):
    play.throw("d20:17", "d20:4")
    play.say("Attack on Goblin 1")
    assert play.news.startswith("Damage is called off.")
    assert play.health("Goblin 1") == 12


def test_the_kinds_of_dice_choose_a_named_roll_and_its_damage_is_one_answer_away(play):
    play.answer("room/new-roll", play.id("Ann"), "Fireball", "Damage", "8d6")
    play.throw("d6:1,1,1,1,1,1,1,2")
    assert play.state.results[-1].roll == "Fireball"
    play.answer("/deal-several", [play.id("Goblin 1")], [play.id("Goblin 2")])
    assert (play.health("Goblin 1"), play.health("Goblin 2")) == (3, 8)
    assert not play.prompts("/deal")


def test_healing_stops_at_the_most_and_raises_the_fallen(play):
    play.answer(f"{play.id('Ben')}/damage", 25)
    assert play.actor("Ben").fallen
    play.dial(roll="Healing", whom="Ben", modifier=30)
    play.throw("d4:2,2")
    assert (play.health("Ben"), play.actor("Ben").fallen) == (20, False)


def test_anyone_can_roll_out_of_turn_without_disturbing_the_roll_in_hand(play):
    play.answer(f"{play.id('Ben')}/numbers", Dexterity=2)
    play.throw("d20:17")
    play.dial(who="Ben")
    play.throw("d20:10")
    assert play.news == "Ben’s Save with Dexterity comes to 12: Success."
    play.throw("d6:5")
    assert play.health("Goblin 1") == 7


def test_a_players_own_dice_make_the_roll_theirs(play):
    play.throw("d20:13", own="Ben")
    play.answer("/which", "0")
    assert play.news == "Ben’s Save with Dexterity comes to 13: Success."


def test_a_result_can_be_read_again_as_another_roll_or_at_another_foe(play):
    play.throw("d20:16")
    play.answer("/reread")
    play.say("Attack on Goblin 2")
    play.answer("/reread")
    play.say("Check with Strength")
    assert [(result.roll, result.words) for result in play.state.results] == [
        ("Check with Strength", "Success")
    ]
    assert not play.state.attempts


def test_monsters_of_one_kind_share_their_modifiers(play):
    play.dial(who="Goblin 1", roll="Attack", modifier=4)
    play.dial(who="Goblin 2", roll="Attack")
    assert play.title == "Goblin 2: throw 1d20 + 4"


def test_the_gms_throw_is_the_gms(play):
    play.dial(who=GM)
    play.throw("d12:7")
    assert play.news == "The GM throws 7."


def test_initiative_is_thrown_with_each_ones_modifier(play):
    play.answer(f"{play.id('Ben')}/numbers", Dexterity=4)
    play.answer("/initiative")
    with pytest.raises(Refusal, match="thrown on 1d20"):
        play.throw("d6:1,2")
    play.throw("d20:10", own="Ben")
    play.throw("d20:12", "d20:13", "d20:1")
    assert [actor.name for actor in play.state.people] == ["Ben", "Goblin 1", "Ann", "Goblin 2"]
    assert (play.state.in_turn.name, play.state.round) == ("Ben", 1)


def test_a_latecomer_throws_alone_and_the_round_goes_on(play):
    play.answer("/initiative")
    play.throw("d20:18", "d20:5")
    play.next()
    play.next()
    playing = play.state.in_turn.id
    play.monsters("Ogre", 11, 59)
    play.answer("/initiative")
    play.throw("d20:20")
    assert play.state.in_turn.id == playing
    assert play.actor("Ogre").initiative == 20


def test_a_condition_runs_out_when_its_rounds_have_gone_round(play):
    play.next()
    play.answer(f"{play.id('Ann')}/condition", "Blessed", 2)
    for _ in range(7):
        play.next()
    assert play.actor("Ann").conditions[0].rounds == 1
    play.next()
    assert "Ann is no longer Blessed." in play.news


def test_what_the_players_see_does_not_depend_on_a_monsters_secret_numbers():
    def views(armour, hit_points):
        play = OpenPlay(preset("d20"), ["Ann"])
        play.monsters("Wight", armour, hit_points, secret=True)
        for throw in ("d20:19,18", None, "d8:6"):
            yield [play.match.view(viewer) for viewer in (ROOM, play.id("Ann"))]
            play.throw(throw) if throw else play.say("Advantage")
        assert play.health("Wight") == hit_points - 6
        yield [play.match.view(viewer) for viewer in (ROOM, play.id("Ann"))]

    assert list(views(14, 45)) == list(views(17, 31))


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.soak) for n in range(1, 5))]
)
def test_a_fight_with_secret_monsters_conforms(seed):
    fight = OpenPlay(preset(["d20", "wild-die"][seed % 2]), ["Ann"])
    fight.monsters("Wight", secret=True)
    play = RandomPlay(GAME, seed)
    play.match = fight.match
    play.wander(100 if seed else 30)
    play.finish(["end-evening"])
    assert play.match.outlook.over


def test_a_mistake_in_a_named_roll_is_pointed_at(play):
    with pytest.raises(Refusal, match=r"At “@strenght”: .* change it to @strength"):
        play.answer("room/new-roll", play.id("Ann"), "Axe", "Attack", "1d20+@strenght", "")


def test_a_party_carries_over_without_its_monsters(play):
    longsword(play)
    play.answer(f"{play.id('Ben')}/damage", 7)
    play.become(carried_over(replace(play.state, over=True), GAME.start(play.now)))
    play.answer("/bring-back")
    assert [actor.name for actor in play.state.people] == ["Ann", "Ben"]
    assert (play.health("Ben"), play.actor("Ann").rolls[0].name) == (13, "Longsword")
    assert play.state.rules.name == "d20, fifth edition"


def test_only_the_hurt_are_offered_healing(play):
    assert play.prompts("/heal") == []
    play.answer(f"{play.id('Ben')}/damage", 2)
    assert [prompt.title for prompt in play.prompts("/heal")] == ["Heal Ben"]
