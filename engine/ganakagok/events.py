"""Everything that can happen in Ganakagok, and the words that tell it."""

from collections.abc import Callable

from engine.core.events import Event, EventKind, EventKinds, Weight
from engine.core.lists import counted
from engine.ganakagok.deck import CARDS

EVENTS = EventKinds()


def _add(key: str, wording: str | Callable[[Event], str], weight: Weight = "story") -> EventKind:
    """Add a kind whose wording may also use the fields that `_fields` derives."""

    def sentence(event: Event) -> str:
        template = wording if isinstance(wording, str) else wording(event)
        return template.format_map(_fields(event))

    return EVENTS.add(key, sentence, weight)


def _fields(event: Event) -> dict[str, object]:
    return vars(event) | {
        "Who": "The GM" if event.who == "the GM" else event.who,
        "card": CARDS.get(event.card),
        "faces": " ".join(map(str, event.faces)),
        "signed": f"{event.amount:+}".replace("-", "−"),
        "dice": counted(event.amount, "die", "dice"),
        "pips": counted(event.amount, "pip"),
        "points": counted(event.amount, "point"),
        "well": "well" if event.success else "ill",
    }


# The characters
JOINED = _add("joined", "{who} joins the People.", "bookkeeping")
LEFT = _add("left", "{who} leaves the story.")
CHARACTERISED = _add("characterised", "{who}’s {why}: {what}")
NEVER_LEADS = _add("never-leads", "An attribute of 1 can never lead.", "bookkeeping")
NEVER_TRAILS = _add("never-trails", "An attribute of 5 can never trail.", "bookkeeping")

# The world
VILLAGE_GOOD = _add("village-good", "Village Good: the {card}.")
VILLAGE_BAD = _add("village-bad", "Village Bad: the {card}. Read both as the village’s situation.")
PERSON_ADDED = _add("person-added", "{whom} enters the Village Record.")
SITUATION_LAID = _add("situation-laid", "A new situation: {what}.")
PLACE_MAPPED = _add("place-mapped", "{what} is on the map.")
CARD_TURNED = _add("card-turned", "The card of {what} is the {card}.")

# A turn
SCENE = _add("scene", "{who}’s scene: the {card}.")
RISK = _add("risk", "The risk is the {card}.")
DICE_ADDED = _add("dice-added", "{Who} takes {dice} from {what}.", "bookkeeping")
PIPS_PAID = _add("pips-paid", "{Who} takes {pips} from {what}.", "bookkeeping")
NO_MANA = _add("no-mana", "The {what} have no mana to lend.", "bookkeeping")
BANKED = _add("banked", "{dice} banked.", "bookkeeping")
ROLLED = _add("rolled", "{who} rolls {faces}.")
AHEAD = _add("ahead", "{who} reads the risk card, and the GM pips first.", "bookkeeping")
BEHIND = _add("behind", "The GM reads the risk card, and {who} pips first.", "bookkeeping")
LEVEL = _add("level", "The GM reads the risk card evenly, and {who} pips first.", "bookkeeping")
OVERSPENT = _add("overspent", "That makes {pips} for {who}, who can justify {what}.", "bookkeeping")
ALL_PASSED = _add("all-passed", "Everyone has passed.", "bookkeeping")
CONSEQUENCE = _add("consequence", "{Who} narrates the {card}.")
STASIS = _add("stasis", "Stasis: nothing changes, but the Medicine is spent.")
MEDICINE_SPENT = _add("medicine-spent", "{who} spends {why} Medicine: {what}.", "bookkeeping")
ISSUE_SETTLED = _add(
    "issue-settled", "The {what} have a new issue, and their pool moves by {signed}."
)
SOLVED = _add("solved", "{who} solves {what}, and takes its card.")

# Between turns
ROUND_ENDED = _add("round-ended", "Round {amount} ends. {why}.", "bookkeeping")
SECRET_RULE = _add("secret-rule", "The Ancient Ones follow their own rule.", "bookkeeping")
CARD_PLAYED = _add("card-played", "{Who} plays the {card.name}.")
POOL_SHIFTED = _add("pool-shifted", "{what} {signed}.", "bookkeeping")
BUDGET_OPENED = _add("budget-opened", "Spend its strength in the Menu.", "bookkeeping")
STAGE_GOES_ON = _add("stage-goes-on", "{what} goes on.", "bookkeeping")
STAGE_COMES = _add("stage-comes", "{what} comes.", "bookkeeping")
STAGE = _add("stage", "{what}: {who} reads the {card}.", "chapter")

# The Morning
SUNRISE = _add("sunrise", "Morning: the {card}.", "chapter")
WORLD_FATE = _add("world-fate", "{what}", "moment")
STARS_DEBT = _add("stars-debt", "The Stars’ debt adds {amount} Bad.")
VILLAGE_FATE = _add("village-fate", "The village fares {well}: {why}.", "moment")
FATE = _add("fate", "{who} fares {well}: {why}.", "moment")
