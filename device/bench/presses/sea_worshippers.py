"""The Sea Worshippers, by buttons and mat."""

from device.bench.presses.play import Play, Row


def _challenge_with_one_burn(play: Play) -> None:
    """The second of the tribe challenges the second on offer, who invokes their second limb."""
    play.start("The Sea Worshippers")
    play.press("next")
    with play.counting():
        play.choose("Kelp challenges")
        play.set("Whom", "Reef")
        play.press("select")
        play.choose("Reef fails")
        play.choose("Invoke Arm 2")
        play.choose("Reef fails again")
        play.throw("d6", 4)
        play.choose("Back down")
    reef = play.state.tribe[2]
    play.expect(reef.conditions[2] == "illegible", "Reef’s second Arm to be burned out")
    play.expect(reef.scorch == 4, "the die to be Reef’s scorch")
    play.expect(not play.state.challenges, "the Challenge to be over")


ROWS = [Row("The Sea Worshippers: a Challenge with one Burn", 10, _challenge_with_one_burn)]
