"""What befalls a character beyond Harm: afflictions, bargains, and the end of their story."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Choice, Number, Text
from engine.core.errors import Refusal
from engine.core.lists import swapped, without
from engine.core.prompts import Offer
from engine.godeater import events, harm, ids, party
from engine.godeater.gods import GODS
from engine.godeater.state import ABILITIES, Campaign, Character

LEVELS = ("Minor", "Major", "Chronic")
AFFLICTIONS = ("Wound", "Curse", "Poison", "Mutation", "Madness")
DEBTS = ("A favour", "A secret", "A life")
EPITAPHS = ("Went first, so that we could follow.", "Ate of the Gods, and was not afraid.")


def offers(campaign: Campaign, character: Character) -> Iterator[Offer[Campaign]]:
    """Offer whichever of these this character's state allows."""
    sheet = ids.section(character)
    if character.fallen:
        epitaph = Text("Epitaph", character.epitaph or EPITAPHS[0], EPITAPHS, longest=200)
        remember = partial(_remembered, campaign, character)
        yield sheet.action("Write an epitaph", remember, epitaph, key="epitaph")
        return
    if character.away:
        return
    if character.status == "emitter":
        yield sheet.action("A day passes", partial(party.regrown, campaign), key="regrow")
    elif campaign.adventure:
        yield from _affliction_offers(campaign, character)
        yield _bargain_offer(campaign, character)
    yield sheet.action(
        "Retire",
        partial(harm.retired, campaign, character.id),
        key="retire",
        likely=-1,
        confirm=f"{character.name} leaves the story for good?",
        story="Tell of one last feat, as grand as you like.",
        terms=("Retirement",),
    )


def _affliction_offers(campaign: Campaign, character: Character) -> Iterator[Offer[Campaign]]:
    who = character.id
    sheet = ids.section(character)

    def having(afflictions: tuple[tuple[str, str], ...]) -> Campaign:
        return campaign.having(replace(character, afflictions=afflictions))

    def afflicted(level: str, name: str) -> Campaign:
        event = events.AFFLICTED(who=who, what=name, why=level)
        return having((*character.afflictions, (name, level))).with_events(event)

    def cured(index: int) -> Campaign:
        event = events.CURED(who=who, what=character.afflictions[index][0])
        return having(without(character.afflictions, index)).with_events(event)

    def changed(index: int, name: str, level: str) -> Campaign:
        return having(swapped(character.afflictions, index, (name, level)))

    new = Choice.of("Level", LEVELS), Text("Affliction", AFFLICTIONS[0], AFFLICTIONS)
    title = "Take an affliction"
    yield sheet.action(title, afflicted, *new, key="afflict", likely=1, terms=("Affliction",))
    for index, (name, level) in enumerate(character.afflictions):
        on_it = sheet.within(on=ids.affliction(who, index))
        cure = partial(cured, index)
        yield on_it.action(f"Cure {name}", cure, key=f"cure/{name}", caption="Cure", likely=1)
        asks = Text("Affliction", name, AFFLICTIONS), Choice.of("Level", LEVELS, level)
        yield on_it.field(name, partial(changed, index), *asks, key=f"affliction/{name}")


def _bargain_offer(campaign: Campaign, character: Character) -> Offer[Campaign]:
    return ids.section(character).action(
        "Bargain with a spirit",
        partial(_bargained, campaign, character),
        Choice.of("Score", ABILITIES),
        Number("Cut by", 0, 12, 2),
        Text("Also owed", suggestions=DEBTS, longest=150, optional=True),
        Text("Spirit of", campaign.god, tuple(GODS), optional=True),
        key="bargain",
        caption="Bargain",
        likely=1,
        hint="2 points, until the adventure ends, buy one fair-sized spell.",
        story="Give the spirit a voice. It wants what its God wants, and it names the price.",
    )


def _bargained(
    campaign: Campaign, character: Character, name: str, cut: int, debt: str, god: str
) -> Campaign:
    index = ABILITIES.index(name)
    ability = character.abilities[index]
    if cut > ability.score:
        raise Refusal(f"{character.name} has only {ability.score} {name} to give.")
    traded = replace(ability, traded=ability.traded + cut).refilled(0)
    mark = ": ".join(filter(None, (god or "Another power", debt)))
    marked = replace(character.with_ability(index, traded), marks=(*character.marks, mark))
    event = events.BARGAINED(who=character.id, whom=god, amount=cut, what=name, why=debt)
    return campaign.having(marked).without_idle_roll().with_events(event)


def _remembered(campaign: Campaign, character: Character, epitaph: str) -> Campaign:
    after = campaign.having(replace(character, epitaph=epitaph))
    return after.with_events(events.REMEMBERED(who=character.id, what=epitaph))
