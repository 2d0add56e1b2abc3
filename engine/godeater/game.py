"""Which offers are open, and what interrupts what."""

from collections.abc import Iterator
from dataclasses import replace

from engine.core.game import Game
from engine.core.moment import Moment
from engine.core.panels import panels_from
from engine.core.prompts import GM, Offer, Viewer, step
from engine.godeater import characters, encounters, harm, inventory, items, rolls, views
from engine.godeater.events import EVENTS
from engine.godeater.pieces import pieces
from engine.godeater.state import Campaign, Secrets
from engine.godeater.upgrades import UPGRADES


def offers(campaign: Campaign, now: Moment) -> Iterator[Offer[Campaign]]:
    yield from encounters.secret_offers(campaign)
    # These are settled before anything else may change.
    if campaign.blows and campaign.roll.casting and not campaign.roll.result:
        yield from rolls.offers(campaign, now)
    elif campaign.blows:
        yield harm.reaction_offer(campaign, campaign.blows[0])
    elif campaign.offered:
        yield items.random_arcana_offer(campaign, now)
    elif campaign.rolling_scores:
        yield characters.score_roll_offer(campaign, *campaign.rolling_scores)
    elif campaign.hit:
        yield from harm.hit_offers(campaign, campaign.hit)
    else:
        yield from _free_offers(campaign, now)


def _free_offers(campaign: Campaign, now: Moment) -> Iterator[Offer[Campaign]]:
    if not campaign.adventure:
        yield from characters.setup_offers(campaign, now)
    elif campaign.active():
        yield from rolls.offers(campaign, now)
    elif any(character.status == "emitter" for character in campaign.party):
        yield step("A day passes", lambda: characters.regrown(campaign), key="regrow")
    if campaign.roll.locked:
        return

    if campaign.adventure and campaign.active():
        yield from harm.new_offers(campaign)
    for character in campaign.party:
        if character.status == "active":
            if campaign.adventure:
                yield from items.offers(campaign, character, now)
            yield from inventory.offers(campaign, character)
            yield from characters.story_offers(campaign, character)
        yield from characters.sheet_offers(campaign, character)
    if campaign.adventure:
        yield from encounters.offers(campaign)
    yield from inventory.homemade_offers(campaign)
    yield from characters.roster_offers(campaign, now)
    yield encounters.switches(campaign)


def forgetting(campaign: Campaign, seat: Viewer) -> Campaign:
    omens = {who: told for who, told in campaign.secrets.omens.items() if who != seat}
    prepared = () if seat == GM else campaign.secrets.prepared
    return replace(campaign, secrets=Secrets(prepared, omens))


GAME = Game(
    name="godeater",
    title="Godeater",
    blurb="Scavenge the bodies of Gods, and try to survive. For a GM and up to six.",
    state_type=Campaign,
    start=characters.start,
    offers=offers,
    outlook=views.outlook,
    pieces=pieces,
    panels=panels_from(pieces),
    events=EVENTS,
    forgetting=forgetting,
    upgrades=UPGRADES,
)
