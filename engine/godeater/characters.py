"""Making characters, and what can be done to their sheets."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import permutations

from engine.core.asks import Choice, Dice, Number, Text, Toggle, note
from engine.core.errors import Refusal
from engine.core.lists import require_unused, swapped, unused, without
from engine.core.moment import Moment
from engine.core.prompts import Folder, Offer, action, dial, field, join, step
from engine.godeater import events, harm
from engine.godeater.catalogue import GODS
from engine.godeater.ladder import FATAL, RUNGS
from engine.godeater.state import ABILITIES, Ability, Campaign, Character, Roll, Side, Status

MOST, USUAL = 6, 3
ARRAY = (5, 7, 9)
NAMES = (
    "Ashka",
    "Brother Null",
    "Corvane",
    "Dray",
    "Esk",
    "Fen Marrow",
    "Gallow",
    "Hesper",
    "Ione",
)
PRONOUNS = ("they/them", "she/her", "he/him", "it/its")
LEVELS = ("Minor", "Major", "Chronic")
STATUSES = {"active": "In play", "emitter": "In the emitter", "dead": "Dead", "retired": "Retired"}


def start(now: Moment) -> Campaign:
    return _sized(Campaign(party=(), roll=Roll((Side(""),))), now, USUAL)


def setup_offers(campaign: Campaign, now: Moment) -> Iterator[Offer[Campaign]]:
    yield dial(
        partial(_sized, campaign, now),
        Number("Characters", 1, MOST, len(campaign.party)),
        key="characters",
    )
    yield step(
        "Begin the adventure",
        lambda: replace(campaign, adventure=1).with_events(events.ADVENTURE_BEGAN(amount=1)),
        key="begin",
        hint="These sheets are legal. Change them by phone or in the Menu, now or later.",
    )


def score_roll_offer(campaign: Campaign, who: str, totals: tuple[int, ...]) -> Offer[Campaign]:
    def rolled(dice: tuple[int, int]) -> Campaign:
        scores = (*totals, sum(dice))
        if len(scores) < len(ABILITIES):
            return replace(campaign, rolling_scores=(who, scores)).with_events(
                events.SCORE_ROLLED(who=who, amount=scores[-1], faces=dice)
            )
        after = _assigned(replace(campaign, rolling_scores=None), campaign[who], _spelled(scores))
        return after.with_events(events.SCORES_ROLLED(who=who, what=_spelled(scores), faces=dice))

    title = f"{campaign[who].name}: throw 2d6, {len(totals) + 1} of 3"
    return step(title, rolled, Dice("Score", 6, 2), key="score", to=who)


def roster_offers(campaign: Campaign, now: Moment) -> Iterator[Offer[Campaign]]:
    if sum(c.status in ("active", "emitter") for c in campaign.party) < MOST:
        spare = _spare_names(campaign)
        name, add = Text("Name", spare[0], spare), partial(_joined, campaign, now)
        yield (
            action(("Party", "Add a character"), add, name, key="add")
            if campaign.adventure
            else join(add, name)
        )
    if len(campaign.party) > 1:
        who = Choice.of("Who", {character.id: character.name for character in campaign.party})
        drop = partial(_dropped, campaign)
        yield action(
            ("Party", "Drop a character"),
            drop,
            who,
            key="drop",
            confirm="Their sheet goes too. Drop?",
        )


def story_offers(campaign: Campaign, character: Character) -> Iterator[Offer[Campaign]]:
    name = character.name
    who = character.id
    folder = Folder(who, name)
    affliction = Text("Affliction", suggestions=("Wound", "Curse", "Poison", "Mutation", "Madness"))
    afflict = partial(_afflicted, campaign, character)
    yield action(
        (folder, "Take an affliction"),
        afflict,
        affliction,
        Choice.of("Level", LEVELS),
        key="afflict",
        to=who,
    )
    if character.afflictions:
        which = Choice.of("Which", {str(i): a for i, (a, _) in enumerate(character.afflictions)})
        yield action(
            (folder, "Cure an affliction"),
            partial(_cured, campaign, character),
            which,
            key="cure",
            to=who,
        )
    yield action(
        (folder, "Bargain with a spirit"),
        partial(_bargained, campaign, character),
        Choice.of("Spirit of", (*GODS, "Another power")),
        Choice.of("Score", ABILITIES),
        Number("Cut by", 0, 12, 2),
        note("Favour, debt or life owed"),
        key="bargain",
        to=who,
    )
    retire = partial(harm.retired, campaign, who)
    yield action(
        (folder, "Retire"),
        retire,
        key="retire",
        to=who,
        confirm=f"{name} leaves the story for good?",
    )


def sheet_offers(campaign: Campaign, character: Character) -> Iterator[Offer[Campaign]]:
    name = character.name
    who = character.id
    abilities = character.abilities
    folder = Folder(who, name)
    if character.status == "emitter":
        yield action((folder, "A day passes"), partial(regrown, campaign), key="regrow", to=who)
    yield field(
        (folder, "Name and tags"),
        partial(_renamed, campaign, character),
        Text("Name", name, _spare_names(campaign)),
        Text("Pronouns", character.pronouns, PRONOUNS, optional=True),
        note("Tags", character.tags),
        key="name",
        to=who,
    )
    scores, skills = tuple(a.full for a in abilities), tuple(a.expertise for a in abilities)
    order = ", ".join(ABILITIES)
    yield field(
        (folder, "Arrange scores"),
        partial(_assigned, campaign, character),
        Choice.of("Scores", map(_spelled, permutations(sorted(scores))), _spelled(scores)),
        Choice.of("Expertise", map(_spelled, permutations(sorted(skills))), _spelled(skills)),
        key="arrange",
        to=who,
        hint=f"In the order {order}. The pools refill.",
    )
    rolling = replace(campaign, rolling_scores=(who, ()))
    yield field(
        (folder, "Roll new scores"),
        lambda: rolling,
        key="roll-scores",
        to=who,
        hint="2d6, three times.",
    )
    for index, (title, ability) in enumerate(zip(ABILITIES, abilities, strict=True)):
        yield field(
            (folder, title),
            partial(_ability_set, campaign, character, index),
            Number("Pool", 0, 30, ability.pool),
            Number("Score", 0, 30, ability.full),
            Number("Traded away", 0, 30, ability.traded),
            Number("Expertise", 0, 2, ability.expertise),
            key=f"ability/{index}",
            on=f"{who}/pool/{index}",
            to=who,
        )
    boxes = (Toggle(rung, box in character.harm) for box, rung in enumerate(RUNGS[:-1], 1))
    status = Choice.of("Status", STATUSES, character.status)
    yield field(
        (folder, "Harm"),
        partial(_harm_set, campaign, character),
        status,
        *boxes,
        key="harm",
        on=f"{who}/harm",
        to=who,
    )
    for index, mark in enumerate(character.marks):
        remark = partial(_remarked, campaign, character, index)
        yield field(
            (folder, f"Mark {index + 1}"),
            remark,
            note("Mark or debt", mark[:200]),
            key=f"mark/{index}",
            to=who,
        )


def regrown(campaign: Campaign) -> Campaign:
    for character in campaign.party:
        if character.status == "emitter":
            whole = replace(character, status="active", harm=())
            campaign = campaign.having(whole).with_events(events.REGREW(who=character.id))
    return campaign.settled()


def _spelled(numbers: tuple[int, ...]) -> str:
    return " / ".join(map(str, numbers))


def _spare_names(campaign: Campaign) -> tuple[str, ...]:
    endless = (*NAMES, f"Godeater {len(campaign.party) + 1}", f"Wanderer {len(campaign.party) + 1}")
    return unused(endless, (character.name for character in campaign.party)) or ("Nameless",)


def _sized(campaign: Campaign, now: Moment, count: int) -> Campaign:
    while len(campaign.party) > count:
        unclaimed = [c for c in campaign.party if c.name in NAMES and not c.held]
        if not unclaimed:
            raise Refusal("These sheets have been worked on. Drop one under Menu, Party.")
        campaign = _dropped(campaign, unclaimed[-1].id)
    while len(campaign.party) < count:
        campaign = _joined(campaign, now, _spare_names(campaign)[0])
    return replace(campaign, step_events=())


def _joined(campaign: Campaign, now: Moment, name: str) -> Campaign:
    require_unused(name, (character.name for character in campaign.party))
    nth = len(campaign.party)
    ranks = list(permutations(range(3)))[(5 - nth * 2 - nth // 3) % 6]
    abilities = tuple(Ability(ARRAY[rank], ARRAY[rank], rank) for rank in ranks)
    after = replace(campaign, party=(*campaign.party, Character(now.new_id(nth), name, abilities)))
    return after.settled().with_events(events.JOINED(who=after.party[-1].id))


def _dropped(campaign: Campaign, who: str) -> Campaign:
    rest = replace(campaign, party=tuple(c for c in campaign.party if c.id != who), burning=None)
    return rest.settled().with_events(events.LEFT(who=campaign[who].name))


def _renamed(
    campaign: Campaign, character: Character, name: str, pronouns: str, tags: str
) -> Campaign:
    require_unused(name, (other.name for other in campaign.party if other.id != character.id))
    return campaign.having(replace(character, name=name, pronouns=pronouns, tags=tags))


def _assigned(campaign: Campaign, character: Character, scores: str, skills: str = "") -> Campaign:
    skills = skills or _spelled(tuple(ability.expertise for ability in character.abilities))
    rows = zip(
        map(int, scores.split("/")), map(int, skills.split("/")), character.abilities, strict=True
    )
    abilities = tuple(
        Ability(n, n, skill, min(old.traded, n)).refilled(0) for n, skill, old in rows
    )
    return campaign.having(replace(character, abilities=abilities)).settled()


def _ability_set(
    campaign: Campaign,
    character: Character,
    index: int,
    pool: int,
    full: int,
    traded: int,
    skill: int,
) -> Campaign:
    if pool > full - traded:
        raise Refusal("A pool cannot be above its score, less what was traded away.")
    abilities = swapped(character.abilities, index, Ability(full, pool, skill, traded))
    return campaign.having(replace(character, abilities=abilities)).settled()


def _harm_set(campaign: Campaign, character: Character, status: Status, *boxes: bool) -> Campaign:
    marks = (*(box for box, on in enumerate(boxes, 1) if on), *[FATAL] * (status == "dead"))
    return campaign.having(replace(character, status=status, harm=marks)).settled()


def _afflicted(campaign: Campaign, character: Character, name: str, level: str) -> Campaign:
    after = campaign.having(replace(character, afflictions=(*character.afflictions, (name, level))))
    return after.with_events(events.AFFLICTED(who=character.id, what=name, why=level))


def _cured(campaign: Campaign, character: Character, index: str) -> Campaign:
    after = campaign.having(
        replace(character, afflictions=without(character.afflictions, int(index)))
    )
    return after.with_events(
        events.CURED(who=character.id, what=character.afflictions[int(index)][0])
    )


def _bargained(
    campaign: Campaign, character: Character, spirit: str, name: str, cut: int, debt: str
) -> Campaign:
    index = ABILITIES.index(name)
    ability = character.abilities[index]
    if cut > ability.score:
        raise Refusal(f"{character.name} has only {ability.score} {name} to give.")
    traded = replace(ability, traded=ability.traded + cut).refilled(0)
    marks = (*character.marks, ": ".join(filter(None, (spirit, debt))))
    marked = replace(character, abilities=swapped(character.abilities, index, traded), marks=marks)
    bargain = events.BARGAINED(who=character.id, amount=cut, what=name)
    return campaign.having(marked).settled().with_events(bargain)


def _remarked(campaign: Campaign, character: Character, index: int, text: str) -> Campaign:
    return campaign.having(
        replace(character, marks=tuple(filter(None, swapped(character.marks, index, text))))
    )
