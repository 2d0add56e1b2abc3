from collections import Counter
from dataclasses import replace

import pytest

from engine.core.errors import Refusal
from engine.core.prompts import GM, ROOM
from engine.sea_worshippers.state import Secrets, Tribesperson
from tests.support.play import Play

SHEETS = {
    "A": (0, 4),
    "B": (0, 0),
    "C": (1, 9),
    "D": (2, 20),
    "E": (2, 31),
    "F": (3, 28),
    "G": (1, 40),
}


def evening(flame=False, **hearts):
    play = Play("sea-worshippers")
    tribe = tuple(Tribesperson(name, name) for name in SHEETS)
    play.arrange(tribe=tribe, flame=flame, secrets=Secrets(hearts))
    play.next()
    return play


def challenge(play, *answers):
    play.answer("Log a Challenge", "A", "B")
    for answer in answers:
        play.answer("must Burn" if isinstance(answer, tuple) else "", answer)


def options(prompt):
    return [key for key, _ in prompt.asks[0].options]


def burned(person):
    return [trait for trait, condition in enumerate(person.conditions) if condition != "whole"]


def midnight(sheets=SHEETS, **hearts):
    play = evening(flame=True, **hearts)
    play.answer("Call midnight now")
    for name, (traits, _) in sheets.items():
        play.answer(f"Check {name}", *["burned"] * traits)
    play.next()
    measure(play, sheets)
    return play


def measure(play, sheets=SHEETS):
    while prompts := play.prompts("Measure"):
        play.answer("Measure", sheets[prompts[0].title.split()[1][0]][1])
    play.next()


def count(play, ballots):
    for voter, named in ballots.split():
        play.answer("Cast your ballot", named, by=voter)
    while play.state.phase != "over":
        measure(play)
    return play.state.sacrificed


def test_refusing_burns_the_head_and_cannot_be_done_twice():
    play = evening()
    challenge(play, "refuse", (3,))
    assert (burned(play.state["A"]), burned(play.state["B"])) == ([], [0])
    challenge(play)
    with pytest.raises(Refusal):
        play.answer("A against B", "refuse")


@pytest.mark.parametrize(
    ("answers", "a", "b"),
    [
        (["end"], [], []),
        (["challenged fails", "1", "end"], [], []),
        (["challenged fails", "give up", (2,)], [], [0]),
        (["challenger fails", "3", "retry fails", (2,), "end"], [3], []),
        (["challenged fails", "1", "retry fails", (2,), "3", "retry fails", (2,)], [], [1, 3]),
        (["both fail", "restart", "both fail", "end"], [], []),
        (["both fail", "restart", "both fail", "restart", "both fail"], [], []),
    ],
)
def test_challenges_end_with_the_right_burns(answers, a, b):
    play = evening()
    challenge(play, *answers)
    assert (burned(play.state["A"]), burned(play.state["B"]), play.state.challenges) == (a, b, ())


def test_a_legible_trait_cannot_be_invoked_twice_in_one_challenge():
    play = evening(flame=True)
    challenge(play, "challenger fails", "3", "retry fails", "burned")
    assert options(play.prompt("A against B")) == ["end", "1", "2", "4"]


def test_with_nothing_legible_failure_costs_nothing():
    play = evening()
    play.become(play.state.having(replace(play.state["B"], conditions=("illegible",) * 5)))
    challenge(play, "challenged fails")
    assert (play.state.challenges, play.state.burns) == ((), ())


def test_a_heart_frees_you_to_challenge_and_only_burning_it_frees_your_vote():
    play = evening(B="A")
    assert "A" not in options(play.prompt("Challenge someone", "B"))
    assert not play.prompts("Burn your Heart", "B")
    challenge(play, "refuse", (1,))
    assert "A" in options(play.prompt("Challenge someone", "B"))
    voting = Play("sea-worshippers")
    voting.become(replace(play.state, phase="vote", exempt="G"))
    assert "A" not in options(voting.prompt("Cast", "B"))
    play.answer("Burn your Heart", (2,), by="B")
    play.answer("Call midnight now")
    voting.become(replace(play.state, phase="vote", exempt="G"))
    assert "A" in options(voting.prompt("Cast", "B"))


def test_a_six_on_the_heart_costs_the_vote():
    play = evening(B="A")
    challenge(play, "refuse", (4,))
    before = play.match.view(ROOM)
    play.answer("Burn your Heart", (6,), by="B")
    assert play.match.view(ROOM) == before
    play.answer("Call midnight now")
    person = play.state["B"]
    assert (person.burned, person.scorch, person.can_vote) == (1, 10, False)


def test_a_forbidden_challenge_stands_with_a_private_reminder():
    play = evening(A="B")
    challenge(play)
    assert "may not Challenge" in str(play.match.view("A").panels)
    assert play.state.challenges


@pytest.mark.parametrize(
    ("ballots", "dies"),
    [("AD BD CD DF EF FE GF", "F"), ("AD BD CE DE EC FC GA", "E"), ("", "F")],
)
def test_the_vote_and_its_tie_breaks(ballots, dies):
    play = midnight()
    assert play.state.exempt == "B"
    assert count(play, ballots) == dies


def test_void_ballots_are_not_counted():
    play = midnight(D="F")
    play.become(play.state.having(replace(play.state["G"], can_vote=False)))
    ballots = dict(zip("ABCDEFG", "CCCFFBF", strict=True))
    play.arrange(secrets=replace(play.state.secrets, ballots=ballots))
    assert count(play, "") == "C"
    assert Counter(play.state.votes) == {"C": 3, "F": 1}


def test_paper_ballots_join_the_count():
    play = midnight()
    play.answer("Cast", "F", by="A")
    assert play.answer("Close the vote").prompt.final
    for _ in range(2):
        play.answer("Add a paper ballot", "C")
    assert count(play, "") == "C"


def test_dice_settle_what_the_sheets_cannot():
    play = midnight(SHEETS | {"A": (0, 0)})
    for roll in (4, 4, 2, 5):
        play.answer("rolls a d6", (roll,))
    assert play.state.exempt == "B"


def test_taking_midnight_back_pauses_the_clock():
    play = evening()
    before = play.state
    play.now = replace(play.now, steady=play.now.steady + 91 * 60)
    play.answer("Midnight")
    countdown = play.match.returned_to(before, play.now).outlook.countdown
    assert (countdown.running, countdown.left(play.now)) == (False, 60)


def test_a_challenge_running_at_midnight_finishes_but_cannot_restart():
    play = evening()
    challenge(play)
    play.answer("Call midnight now")
    assert not play.prompts("Check")
    play.answer("A against B", "both fail")
    assert play.prompts("Check A")


def test_a_heart_who_leaves_binds_nothing():
    play = evening(A="B")
    play.answer("Someone leaves", "B")
    assert options(play.prompt("Challenge someone", "A")) == list("CDEFG")


@pytest.mark.parametrize("phase", ["gathering", "evening", "audit", "vote"])
@pytest.mark.parametrize("viewer", [ROOM, GM, "C"])
def test_one_players_secrets_do_not_show_to_others(phase, viewer):
    views = []
    for secrets in (
        Secrets({"A": "B"}, {}, {"A": "D"}),
        Secrets({"A": "C"}, {"A": True}, {"A": "B"}),
    ):
        play = evening()
        play.arrange(phase=phase, secrets=secrets, exempt="G")
        views.append((play.match.view(viewer), play.match.view("A")))
    assert views[0][0] == views[1][0]
    assert views[0][1] != views[1][1]


def test_a_challenge_can_end_when_the_last_trait_burns_meanwhile():
    play = evening()
    challenge(play, "challenged fails")
    play.answer("B/Burns", *["illegible"] * 5)
    play.answer("A against B")
    assert play.state.challenges == ()


def test_a_ballot_for_someone_who_left_is_asked_for_again():
    play = midnight()
    play.answer("Cast", "F", by="A")
    play.answer("Someone leaves", "F")
    assert (play.match.outlook.scene.banner[:6], bool(play.prompts("Cast", "A"))) == (
        "0 of 6",
        True,
    )


def test_correcting_burns_reopens_the_exemption():
    play = midnight()
    play.answer("B/Burns", "burned")
    play.next()
    assert play.state.exempt == "A"
