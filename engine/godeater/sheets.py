"""Making a character's sheet, and overruling its numbers."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import permutations

from engine.core.asks import Choice, Dice, Number, Text, note
from engine.core.errors import Refusal
from engine.core.events import Rolled
from engine.core.lists import counted, listed, require_unused, swapped
from engine.core.moment import Moment
from engine.core.prompts import Offer
from engine.godeater import events, harm, ids, ladder, party
from engine.godeater.inventory import CARD, shelf_for
from engine.godeater.state import ABILITIES, Campaign, Character, Status

PRONOUNS = ("they/them", "she/her", "he/him", "it/its")
STATUSES = {"active": "In play", "emitter": "In the emitter", "dead": "Dead", "retired": "Retired"}
HIGHEST_SCORE = 30
ROLL = "Roll new scores"


def score_steps(campaign: Campaign) -> Iterator[Offer[Campaign]]:
    """Offer a throw to each who is rolling scores. Nothing else waits for them."""
    for character in campaign.party:
        if character.new_scores is None:
            continue
        sheet = ids.section(character)
        yield sheet.step(
            f"{character.name}: throw 2d6, {len(character.new_scores) + 1} of 3",
            partial(_score_rolled, campaign, character, character.new_scores),
            Dice("Score", 6, 2),
            key="score",
            hint="Three totals, to share among the abilities as you like.",
        )
        title = f"Keep {character.name}’s old scores"
        keep = partial(campaign.having, replace(character, new_scores=None))
        yield sheet.action(title, keep, key="keep-scores", at_hand=True)


def making_offers(
    campaign: Campaign, character: Character, now: Moment
) -> Iterator[Offer[Campaign]]:
    """Offer a name and scores. Before play, one form gives the scores, a card and items."""
    sheet = ids.section(character)
    who = character.id
    yield sheet.field(
        "Name and pronouns",
        partial(_renamed, campaign, character),
        Text("Name", character.name, party.spare_names(campaign), remembered=True),
        Text("Pronouns", character.pronouns, PRONOUNS, optional=True),
        note("Tags", character.tags),
        key="name",
        likely=0 if campaign.adventure else 1,
    )
    if who not in campaign.active():
        return
    scores = tuple(ability.full for ability in character.abilities)
    skills = tuple(ability.expertise for ability in character.abilities)
    asks = (
        Choice.of("Scores", [*map(_spelled, permutations(sorted(scores))), ROLL], _spelled(scores)),
        Choice.of("Expertise", map(_spelled, permutations(sorted(skills))), _spelled(skills)),
    )
    scoring = sheet.within(terms=("Ability", "Expertise"))
    arrange = partial(_arranged, campaign, character)
    if campaign.adventure:
        hint = f"In the order {listed(ABILITIES)}."
        yield scoring.field("Arrange scores", arrange, *asks, key="arrange", hint=hint)
        return
    shelves = [shelf_for(campaign.homemade, character, sort) for sort in (CARD, "Gadget", "Arcana")]

    def made(scores: str, skills: str, *chosen: str) -> Campaign:
        after = arrange(scores, skills)
        for shelf, words in zip(shelves, chosen, strict=True):
            after = shelf.taken(after, now, who, words)
        return after

    items = (shelf.ask(optional=True) for shelf in shelves)
    title, hint = f"Make {character.name}", f"A card, items, and the scores of {listed(ABILITIES)}."
    yield scoring.action(title, made, *asks, *items, key="make", hint=hint, at_hand=True, likely=3)


def overruling_offers(campaign: Campaign, character: Character) -> Iterator[Offer[Campaign]]:
    """Offer every number on the sheet."""
    who = character.id
    sheet = ids.section(character)
    asks = harm.boxes_ask(character), Choice.of("Status", STATUSES, character.status)
    edit = partial(_harm_set, campaign, character)
    yield sheet.field("Harm boxes", edit, *asks, key="boxes", on=ids.ladder(who))
    for index, ability in enumerate(character.abilities):
        yield sheet.field(
            ABILITIES[index],
            partial(_ability_set, campaign, character, index),
            Number("Points left", 0, HIGHEST_SCORE, ability.pool),
            Number("Score", 0, HIGHEST_SCORE, ability.full),
            Number("Traded away", 0, HIGHEST_SCORE, ability.traded),
            Number("Expertise", 0, 2, ability.expertise),
            key=f"pool/{index}",
            on=ids.pool(who, index),
        )
    for index, mark in enumerate(character.marks):
        on_it = sheet.within(key=f"mark/{index}", on=ids.mark(who, index))
        edit = partial(_mark_set, campaign, character, index)
        yield on_it.field(f"Soul mark {index + 1}", edit, note("Mark or debt", mark[:200]))


def _spelled(numbers: tuple[int, ...]) -> str:
    return " / ".join(str(number) for number in numbers)


def _numbers_in(spelled: str) -> list[int]:
    return [int(number) for number in spelled.split("/")]


def _renamed(
    campaign: Campaign, character: Character, name: str, pronouns: str, tags: str
) -> Campaign:
    require_unused(name, (other.name for other in campaign.party if other.id != character.id))
    return campaign.having(replace(character, name=name, pronouns=pronouns, tags=tags))


def _with_scores(character: Character, scores: list[int], skills: list[int]) -> Character:
    abilities = zip(character.abilities, scores, skills, strict=True)
    rescored = (old.rescored(score, skill, old.traded) for old, score, skill in abilities)
    return replace(character, abilities=tuple(rescored))


def _score_rolled(
    campaign: Campaign, character: Character, so_far: tuple[int, ...], dice: tuple[int, ...]
) -> Campaign:
    scores = (*so_far, sum(dice))
    thrown = tuple(Rolled("d6", face) for face in dice)
    if len(scores) < len(ABILITIES):
        event = events.SCORE_ROLLED(who=character.id, amount=sum(dice), faces=dice, dice=thrown)
        return campaign.having(replace(character, new_scores=scores)).with_events(event)
    skills = [ability.expertise for ability in character.abilities]
    rolled = _with_scores(replace(character, new_scores=None), list(scores), skills)
    event = events.SCORES_ROLLED(who=character.id, what=_spelled(scores), faces=dice, dice=thrown)
    return campaign.having(rolled).with_events(event)


def _arranged(campaign: Campaign, character: Character, scores: str, skills: str) -> Campaign:
    if scores == ROLL:
        old = [ability.full for ability in character.abilities]
        rolling = replace(character, new_scores=())
        rolling = _with_scores(rolling, old, _numbers_in(skills))
        return campaign.having(rolling).with_events(events.ROLLING_SCORES(who=character.id))
    arranged = _with_scores(character, _numbers_in(scores), _numbers_in(skills))
    if arranged == character:
        return campaign
    told = events.EDITED(who=character.id, what=f"scores of {scores}, and Expertise {skills}")
    return campaign.having(arranged).with_events(told)


def _ability_set(campaign: Campaign, character: Character, index: int, *numbers: int) -> Campaign:
    pool, full, traded, skill = numbers
    if traded > full:
        raise Refusal("More cannot be traded away than the whole score.")
    old = character.abilities[index]
    ability = old.rescored(full, skill, traded)
    if pool != old.pool:
        if pool > ability.score:
            raise Refusal(f"That pool holds {counted(ability.score, 'point')} at most.")
        ability = replace(ability, pool=pool)
    return campaign.having(character.with_ability(index, ability))


def _harm_set(
    campaign: Campaign, character: Character, rungs: tuple[str, ...], status: Status
) -> Campaign:
    boxes = ladder.boxes_named(rungs) + ((ladder.FATAL,) if status == "dead" else ())
    epitaph = character.epitaph if status == character.status else ""
    return campaign.having(replace(character, harm=boxes, status=status, epitaph=epitaph))


def _mark_set(campaign: Campaign, character: Character, index: int, text: str) -> Campaign:
    marks = tuple(mark for mark in swapped(character.marks, index, text) if mark)
    return campaign.having(replace(character, marks=marks))
