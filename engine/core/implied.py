"""Steps that go without saying: the card or throw that comes next takes them too."""

from collections.abc import Iterator
from typing import Any

from msgspec import structs

from engine.core.asks import Card, Dice
from engine.core.errors import Refusal
from engine.core.game import Game, GameState
from engine.core.moment import Moment
from engine.core.prompts import Offer, Prompt

MOST_IMPLIED = 4  # in a row, such as the end of a turn and then of its round


def offers_ahead(game: Game[Any], state: GameState, now: Moment) -> Iterator[Offer[GameState]]:
    """Yield the steps for a card or a throw that would open once the implied ones were taken.

    Each starts from the state that those lead to, so that its answer is one step with them. A
    zone or a kind of die that a nearer step is waiting for is left to that step.
    """
    steps = _steps(game, state, now)
    awaited = {_awaited(offer.prompt) for offer in steps}
    within = 0
    for _ in range(MOST_IMPLIED):
        implied = next((offer for offer in steps if offer.prompt.implied), None)
        if implied is None:
            return
        within = within or implied.prompt.implied_within
        try:
            state = implied.then(*(ask.value for ask in implied.prompt.asks))
        except Refusal:
            return
        steps = _steps(game, state, now)
        for offer in steps:
            wanted = _awaited(offer.prompt)
            if wanted and wanted not in awaited:
                yield Offer(_ahead(offer.prompt, within), offer.then)
        awaited.update(_awaited(offer.prompt) for offer in steps)


def _steps(game: Game[Any], state: GameState, now: Moment) -> list[Offer[GameState]]:
    offers = game.offers(state, now)
    return [offer for offer in offers if offer.prompt.role == "step" and not offer.prompt.private]


def _awaited(prompt: Prompt) -> tuple[str, str] | None:
    """Return the zone or the kind of die that a prompt waits for, if it waits for one."""
    match prompt.asks:
        case (Card() as card,):
            return "card", card.zone
        case (Dice() as dice,) if dice.how != "lying":
            return "dice", dice.die.name
    return None


def _ahead(prompt: Prompt, within: int) -> Prompt:
    (ask,) = prompt.asks
    if isinstance(ask, Card):  # one that lay there already must not hurry the table on
        ask = structs.replace(ask, early=False)
    return structs.replace(prompt, asks=(ask,), implied_within=within)
