"""What the GM keeps from the room: threats that are prepared, and omens for one player."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from engine.core.asks import Choice, Text
from engine.core.lists import without
from engine.core.moment import Moment
from engine.core.prompts import GM, Offer, Viewer, action
from engine.godeater import ids, threats
from engine.godeater.state import Campaign, Secrets

PREPARED_FOLDER = "Prepared threats"
OMENS_FOLDER = "Omens"

_private = partial(action, to=GM, private=True)


def offers(campaign: Campaign, now: Moment) -> Iterator[Offer[Campaign]]:
    """Offer what changes only the secrets, which the GM may do at any time."""
    secrets = campaign.secrets

    def prepared(*values: Any) -> Campaign:
        threat = replace(threats.made(*values), id=now.new_id(len(secrets.prepared)))
        return replace(campaign, secrets=replace(secrets, prepared=(*secrets.prepared, threat)))

    def discarded(index: int) -> Campaign:
        return replace(
            campaign, secrets=replace(secrets, prepared=without(secrets.prepared, index))
        )

    asks = threats.new_asks(campaign)
    path = (PREPARED_FOLDER, "Prepare a threat")
    yield _private(path, prepared, *asks, key="prepare", on=ids.PREPARED)
    for index, threat in enumerate(secrets.prepared):
        path = (PREPARED_FOLDER, f"Discard {threat.name}")
        yield _private(path, partial(discarded, index), key=f"discard/{threat.id}", on=threat.id)

    if living := tuple((one.id, one.name) for one in campaign.party if not one.fallen):
        yield _private(
            (OMENS_FOLDER, "Send an omen"),
            partial(_sent, campaign),
            Choice("To", living),  # no default, so that it cannot go astray
            Text("Omen", longest=200),
            key="send-omen",
            on=ids.OMENS,
        )
    for index in range(len(secrets.sent)):
        recall = partial(_recalled, campaign, index)
        path = (OMENS_FOLDER, f"Recall omen {index + 1}")
        yield _private(path, recall, key=f"recall/{index}", on=ids.omen(index))


def announcing_offers(campaign: Campaign, now: Moment) -> Iterator[Offer[Campaign]]:
    """Offer to bring each prepared threat into play. It stays prepared, to be met again."""
    for threat in campaign.secrets.prepared:
        announce = partial(threats.announced, campaign, now, threat)
        path = (PREPARED_FOLDER, f"Announce {threat.name}")
        yield _private(path, announce, key=f"announce/{threat.id}", on=threat.id)


def forgetting(campaign: Campaign, seat: Viewer) -> Campaign:
    """Drop what this seat knows, before someone else takes it."""
    secrets = campaign.secrets
    if seat == GM:
        return replace(campaign, secrets=Secrets(omens=secrets.omens))
    omens = {who: told for who, told in secrets.omens.items() if who != seat}
    return replace(campaign, secrets=replace(secrets, omens=omens))


def _sent(campaign: Campaign, who: str, omen: str) -> Campaign:
    secrets = campaign.secrets
    omens = secrets.omens | {who: (*secrets.omens.get(who, ()), omen)}
    sent = (*secrets.sent, (who, omen))
    return replace(campaign, secrets=replace(secrets, omens=omens, sent=sent))


def _recalled(campaign: Campaign, index: int) -> Campaign:
    secrets = campaign.secrets
    who, omen = secrets.sent[index]
    received = secrets.omens.get(who, ())
    if omen in received:
        received = without(received, received.index(omen))
    omens = secrets.omens | {who: received}
    sent = without(secrets.sent, index)
    return replace(campaign, secrets=replace(secrets, omens=omens, sent=sent))
