"""What can be worked out about the turn in hand."""

from engine.ganakagok import dice
from engine.ganakagok.deck import CARDS
from engine.ganakagok.state import ATTRIBUTES, SPIRITS, Saga, Turn


def attribute(saga: Saga, turn: Turn) -> int:
    """Return which attribute is rolled: the character's best, until another is chosen."""
    scores = saga[turn.who].attributes
    return scores.index(max(scores)) if turn.attribute is None else turn.attribute


def score(saga: Saga, turn: Turn) -> int:
    """Return the highest face that counts as Advantage."""
    return saga[turn.who].attributes[attribute(saga, turn)]


def attribute_in_words(saga: Saga, turn: Turn) -> str:
    """Return such as "Face 3"."""
    return f"{ATTRIBUTES[attribute(saga, turn)]} {score(saga, turn)}"


def dice_count(turn: Turn) -> int:
    """Return how many dice the roll has. Once they are all thrown, that cannot change."""
    if turn.go:
        return len(turn.faces)
    added = sum(draw.points for draw in turn.draws if draw.for_dice)
    return (CARDS[turn.risk].strength if turn.risk else 0) + added


def sort(saga: Saga, turn: Turn) -> dice.Sort:
    """Return the dice as they now stand."""
    return dice.sort(turn.faces, score(saga, turn))


def pips_made(turn: Turn, who: str) -> int:
    """Return the pips that someone has made this turn, the go in hand included."""
    made = turn.pips.get(who, 0)
    if turn.go and turn.go.who == who:
        made += dice.pips_between(turn.go.faces, turn.faces)
    return made


def card_pips(saga: Saga, turn: Turn) -> int:
    """Return the GM's pips from the last description card, and from the issue being tackled."""
    issue = saga.pools[turn.tackling].issue if turn.tackling in SPIRITS else None
    return sum(CARDS[card].strength for card in (turn.description, issue) if card)
