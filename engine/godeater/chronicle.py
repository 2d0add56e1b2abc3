"""For the chronicle: who everyone is, and which events older saves' sentences told."""

from functools import partial

from engine.core.lists import listed
from engine.core.old_news import OldNews
from engine.godeater import events
from engine.godeater.state import Campaign, Character


def introductions(campaign: Campaign) -> dict[str, str]:
    """Return a few words on each character, by their id."""
    return {character.id: _character(character) for character in campaign.party}


def _character(character: Character) -> str:
    lines = []
    if character.fallen:
        lines.append(character.epitaph or "Fallen.")
    if character.tags:
        lines.append(character.tags)
    if character.held:
        lines.append(f"Known for {listed([held.entry.name for held in character.held])}.")
    return "\n".join(lines)


OLD_NEWS = OldNews(
    kinds={
        r"The adventure begins\.": lambda **_: events.ADVENTURE_BEGAN(amount=1),
        r"Adventure (?P<amount>\d+) is over\..+": events.ADVENTURE_ENDED,
        r"The encounter ends, and .+": events.RESTED,
        r"(?P<who>.+) appears: DR \d+\.": events.THREAT_APPEARED,
        r"(?P<who>.+) rolls \d+, needing .+, and beats .+": partial(events.ROLLED, success=True),
        r"(?P<who>.+) rolls \d+, needing .+": partial(events.ROLLED, success=False),
        r"(?P<who>.+) beats (?P<whom>.+), \d+ to \d+\.": events.CONTEST_WON,
        r"(?P<who>.+) takes \d+-Harm.*: dead\.": events.DIED,
        r"(?P<who>.+) takes .+ climbs to (?P<amount>\d): .+": events.HARMED,
        r"(?P<who>.+) takes (?P<amount>\d)-Harm: .+": events.HARMED,
        r"(?P<who>.+) retires, .+": events.RETIRED,
        r"(?P<who>.+) bargains with a spirit, .+": events.BARGAINED,
        r"(?P<who>.+) suffers a (?P<why>\w+) affliction: (?P<what>.+)\.": events.AFFLICTED,
        r"(?P<who>.+) is cured of (?P<what>.+)\.": events.CURED,
        r"(?P<who>.+) gains (?P<what>.+)\.": events.GAINED,
        r"(?P<who>.+) loses (?P<what>.+)\.": events.LOST,
        r"(?P<who>.+) uses (?P<what>.+)\.": events.USED,
        r"(?P<who>.+) joins the party\.": events.JOINED,
        r"(?P<who>.+) leaves the party\.": events.LEFT,
    },
    ledger=(
        r".+ (steps up|joins the catalogue|rolls \d+|to arrange at will|ends)\.",
        r"(First throw:|A tie:|That is \d+ items).+",
    ),
)
