"""Pieces of every type, and parties of any size, for whatever draws them."""

from engine.core.moment import Countdown
from engine.core.pieces import (
    Clock,
    DiceGroup,
    Die,
    Inventory,
    Item,
    Ladder,
    Note,
    Person,
    PlayingCard,
    Pool,
    Timer,
)

FACES = {"d4": 3, "d6": 5, "d8": 7, "d10": 9, "d00": 4, "d12": 11, "d20": 17, "dF": 1, "d30": 28}
DICE = tuple(Die(id=kind, kind=kind, face=face) for kind, face in FACES.items())
ONE_OF_EACH = (
    DiceGroup(id="roll", title="A costly success", detail="Wits", parts=DICE, focus=True),
    PlayingCard(id="omen", title="The omen", detail="A door is left open", card="10H"),
    Pool(id="oil", title="Lamp oil", value=4, capacity=6),
    Ladder(id="alarm", title="Alarm", rungs=("Calm", "Wary", "Hunting"), marked=(1,), landing=2),
    Clock(id="ritual", title="The ritual", filled=3, segments=8, tone="bad"),
    Timer(id="dawn", title="Until dawn", countdown=Countdown(600, 600)),
    Inventory(id="loot", title="Loot", parts=(Item(id="key", title="Brass key", amount=2),)),
    Note(id="rumour", title="Rumour", detail="The well is deep.", rows=(("Told by", "a beggar"),)),
    Person(id="warden", title="The warden", status="fallen"),
)


def party(size):
    """Return so many people, each with a sheet."""
    return tuple(_person(number) for number in range(1, size + 1))


def _person(number):
    pack = (Item(id=f"{number}/rope", title="Rope", detail="Frayed at one end", amount=1),)
    sheet = (
        Pool(id=f"{number}/grit", title="Grit", value=number % 6, capacity=5, tone="good"),
        Pool(id=f"{number}/doom", title="Doom", value=None, change=2, tone="bad"),
        Inventory(id=f"{number}/pack", title="Pack", parts=pack),
    )
    status = "away" if number % 7 == 0 else "present"
    return Person(id=str(number), title=f"Player {number}", parts=sheet, status=status)
