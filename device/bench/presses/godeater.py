"""Godeater's moments. Three ready-made characters face a Chimera, and Ashka has just rolled."""

from device.bench.presses.play import Play, Row


def _action(play: Play) -> None:
    _begin(play)
    with play.counting():
        play.press("next")
        play.set("Ability", "Dexterity")
        play.set("DR", "12")
        play.choose("Spend 1 Dexterity")
        play.throw("d10", 4, 5)
    told = ("Brother Null rolls 9, needing 10, and fails against DR 12.",)
    play.expect(play.state.news == told, "Brother Null's roll")
    play.expect(play.state.party[1].abilities[1].missing == 1, "one point of Dexterity to go")


def _repeat(play: Play) -> None:
    _begin(play)
    with play.counting():
        play.throw("d10", 8, 9)
    told = ("Ashka rolls 17, needing 10, and beats DR 11.",)
    play.expect(play.state.news == told, "the same roll, with no spend")
    play.expect(play.state.party[0].abilities[0].missing == 1, "only the first roll's point to go")


def _attack(play: Play) -> None:
    _begin(play)
    play.press("next")
    with play.counting():
        play.throw("d10", 8, 9)
        play.choose("Chimera takes 2-Harm")
    play.expect(play.state.threats[0].harm == (2,), "the Chimera to have 2-Harm")


def _taking_harm(play: Play) -> None:
    _begin(play)
    with play.counting():
        play.press("next")
        play.menu("Brother Null takes 2-Harm")
    play.expect(play.state.party[1].harm == (2,), "Brother Null to have 2-Harm")


def _gaining_an_item(play: Play) -> None:
    _begin(play)
    with play.counting():
        play.press("next")
        play.menu("Brother Null gains a Gadget")
        play.press("plus")
        face = play.table.face
        shown = [cell.detail for cell in (*face.cells, *face.items) if cell.focused]
        play.press("select")
    (bomb,) = play.state.party[1].held
    play.expect(shown == [bomb.entry.text], "the Bomb's effect to be shown before it was chosen")


def _threat(play: Play) -> None:
    _begin(play)
    with play.counting():
        play.menu("A threat appears")
        play.press("plus")
        play.set("DR", "13")
        play.set("Tag", "flaming")
        play.set("Another tag", "sneaky")
        play.press("next")
    told = ("Bone Choir appears: DR 13, flaming, sneaky.",)
    play.expect(play.state.news == told, "a second threat")


def _begin(play: Play) -> None:
    play.start("Godeater")
    play.press("next")
    play.menu("Threats", "One from the rulebook")
    play.press("plus", "select")
    play.choose("Spend 1 Stamina")
    play.throw("d10", 2, 3)


ROWS = [
    Row("Godeater: an Action with a new actor, ability, DR and spend", 6, _action),
    Row("Godeater: a repeat", 0, _repeat),
    Row("Godeater: an attack that deals 2-Harm", 5, _attack),
    Row("Godeater: taking Harm from the Menu", 4, _taking_harm),
    Row("Godeater: gaining an item, having read what it does", 8, _gaining_an_item),
    Row("Godeater: a threat of one's own, with DR and two tags", 14, _threat),
]
