"""Spending a card's strength on the story: a point for each person, tie or point of a Gift."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations

from engine.core.asks import Choice, Number, Text
from engine.core.lists import counted, listed, unused
from engine.core.moment import Moment
from engine.core.prompts import Offer
from engine.core.sections import Section
from engine.ganakagok import events, gifts, ids, names, record
from engine.ganakagok.state import Budget, Character, Saga


def left_in_words(budget: Budget) -> str:
    """Say how much is left to spend."""
    if not budget.left:
        return "The card is spent."
    return f"{counted(budget.left, 'point')} to spend on people, ties and Gifts, if you like."


def offers(
    saga: Saga, now: Moment, budget: Budget, about: str, at_hand: bool
) -> Iterator[Offer[Saga]]:
    """Yield all that the card can buy, the likely ones first. `about` is whose story it is."""
    if budget.left:
        builder = _Builder(saga, now, budget, saga[about], at_hand)
        yield from builder.likely_offers()
        yield from builder.rarer_offers()


@dataclass(frozen=True)
class _Builder:
    saga: Saga
    now: Moment
    budget: Budget
    hero: Character
    at_hand: bool

    def likely_offers(self) -> Iterator[Offer[Saga]]:
        saga, budget, hero = self.saga, self.budget, self.hero
        line = self._section.within(at_hand=self.at_hand).action
        spare = record.spare_names(saga)
        name = Text("Name", spare[0], spare)
        yield line("Someone new", self._person_bought, name, self._clan_ask(), key="person")
        newcomers = [person for person in saga.people if person.id in budget.newcomers]
        pairs = [p for p in combinations(budget.newcomers, 2) if not record.tie_between(saga, *p)]
        if 0 < len(pairs) <= budget.left:
            group = listed([person.name for person in newcomers], most=3)
            tie_all = partial(self._all_tied, pairs, group)
            cost = counted(len(pairs), "point")
            yield line(f"Tie {group} together", tie_all, key="tie-all", hint=cost)
        for person in newcomers:
            give = partial(self._gifted, ids.villager(person.id), 1)
            title = f"A Gift point for {person.name}"
            yield line(title, give, key=f"gift/{person.id}", hint=f"1 point · has {person.gifts}")
        tie = partial(record.tied, self._spending(1))
        yield line("A new tie", tie, *record.tie_asks(saga, hero.id), key="tie")
        if hero.gifts:
            own = gifts.choice("Gift", hero.id, hero.gifts)
            title = f"{hero.name} loses a Gift"
            yield line(
                title, self._gift_lost, own, key="lose-gift", hint="1 point for each of its own"
            )
            yield line(f"Raise a Gift of {hero.name}’s", self._gift_raised, own, key="own-gift")

    def rarer_offers(self) -> Iterator[Offer[Saga]]:
        saga, hero, line = self.saga, self.hero, self._section.action
        asks = gifts.BURDEN_KIND, gifts.name_ask(saga, hero.id)
        yield line(f"A Burden for {hero.name}", self._burdened, *asks, key="burden")
        if ties := {ids.tie(tie): record.tie_title(saga, tie) for tie in saga.ties}:
            yield line("A tie breaks", self._untied, Choice.of("Tie", ties), key="untie")
        if living := {ids.villager(one.id): one.name for one in saga.people if not one.dead}:
            who = Choice.of("Who", living)
            points = Number("Points", 1, self.budget.left, 1)
            title = "Gift points for a villager"
            yield line(title, self._gifted, who, points, key="gifts", hint="1 point each")
            yield line(
                "A villager dies", self._killed, who, key="death", confirm="They die. Go on?"
            )

    @property
    def _section(self) -> Section:
        who = self.budget.who
        section = Section("Spend the card", to=who, key="budget", on=ids.BUDGET, hint="1 point")
        return section.within(likely=3 if self.at_hand else 0)

    def _spending(self, points: int) -> Saga:
        return replace(self.saga, budget=replace(self.budget, spent=self.budget.spent + points))

    def _clan_ask(self) -> Text:
        """It starts on the hero's clan, or the last newcomer's, and next comes an unknown one."""
        players = [character.clan for character in self.saga.characters]
        clans = [one.clan for one in self.saga.people if one.id in self.budget.newcomers]
        others = dict.fromkeys((*unused(names.CLANS, players), *players))
        return Text("Clan", clans[-1] if clans else self.hero.clan, tuple(others), optional=True)

    def _person_bought(self, name: str, clan: str) -> Saga:
        after = record.with_person(self.saga, self.now, name, clan)
        newcomers = (*self.budget.newcomers, after.people[-1].id)
        budget = replace(self.budget, spent=self.budget.spent + 1, newcomers=newcomers)
        return replace(after, budget=budget)

    def _all_tied(self, pairs: list[tuple[str, str]], group: str) -> Saga:
        after = self._spending(len(pairs))
        for one, other in pairs:
            after = record.with_tie(after, one, other, "allies")
        return after.with_events(events.TIED(what=f"{group} are tied: allies"))

    def _untied(self, piece: str) -> Saga:
        tie = next(tie for tie in self.saga.ties if ids.tie(tie) == piece)
        one, other = (record.piece_of(self.saga, end) for end in tie.ends)
        after = record.with_tie(self._spending(1), *tie.ends, change=-tie.strength)
        return after.with_events(events.UNTIED(who=one, whom=other))

    def _gifted(self, piece: str, points: int) -> Saga:
        person = record.villager_at(self.saga, piece)
        person = replace(person, gifts=person.gifts + points)
        event = events.GIFTED(whom=piece, amount=points, why=f"{person.gifts} in all")
        return record.having(self._spending(points), person).with_events(event)

    def _killed(self, piece: str) -> Saga:
        dead = replace(record.villager_at(self.saga, piece), dead=True)
        return record.having(self._spending(1), dead).with_events(events.VILLAGER_DIED(whom=piece))

    def _gift_raised(self, piece: str) -> Saga:
        who = self.hero.id
        gift = gifts.by_piece(self.hero)[piece]
        event = events.GIFTED(whom=who, amount=1, why=f"{gift.name} is at {gift.strength + 1}")
        return gifts.changed(self._spending(1), who, gift, 1).with_events(event)

    def _gift_lost(self, piece: str) -> Saga:
        """A card that is too weak to take all of it only wears it down."""
        who = self.hero.id
        gift = gifts.by_piece(self.hero)[piece]
        points = min(gift.strength, self.budget.left)
        event = events.LOST(who=who, what=gifts.title(gift), amount=gift.strength - points)
        return gifts.changed(self._spending(points), who, gift, -points).with_events(event)

    def _burdened(self, kind: str, name: str) -> Saga:
        after = gifts.with_burden(self._spending(1), self.now, self.hero.id, kind, name)
        return gifts.with_gains_told(self.hero, after)
