"""A saved game as a story: its cast, and its chapters of paragraphs."""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from heapq import merge
from typing import Any

from device.errors import Unplayable
from device.saves.keepsakes import Keepsake, keepsakes
from device.saves.narration import Line, Narrator
from device.saves.states import Rulebooks, state_of
from device.saves.store import SavedGame, Store
from engine.core.game import Game
from engine.core.match import Match
from engine.core.pieces import Person, walk
from engine.core.prompts import ROOM

MOST_SENTENCES = 8  # in a paragraph
MOST_CARDS = 4
BREAK_SECONDS = 6 * 3600  # so that playing past midnight is still one sitting
STARTING_TIME = re.compile(r", \d+ \w+ \d\d:\d\d$")  # ends the name of a game that was given none


@dataclass(frozen=True)
class Card:
    """A card that was laid, with what its game calls it and says that it means."""

    code: str
    title: str
    meaning: str


@dataclass(frozen=True)
class Member:
    """One of the cast."""

    name: str
    about: str  # it may have several lines
    portrait: Keepsake | None


@dataclass
class Paragraph:
    """A few things that happened. A turning point or a keepsake is the last thing in it."""

    lines: list[Line] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    kept: list[Keepsake] = field(default_factory=list)
    day: date | None = None  # when it is the first of a later sitting

    @property
    def turns(self) -> bool:
        """Whether it ends in a turning point."""
        return bool(self.lines) and self.lines[-1].weight == "moment"

    @property
    def bookmarked(self) -> bool:
        """Whether someone at the table marked it."""
        return any(keepsake.kind == "bookmark" for keepsake in self.kept)

    @property
    def turning_roll(self) -> tuple[str, ...]:
        """The faces of its last roll, if that decided a card or led to something memorable."""
        rolls = [line.faces for line in self.lines if line.faces or line.is_attempt]
        return rolls[-1] if rolls and (self.cards or self.turns or self.kept) else ()


@dataclass
class Chapter:
    """A titled run of paragraphs. What comes before the game's first chapter has no title."""

    title: str = ""
    card: Card | None = None
    paragraphs: list[Paragraph] = field(default_factory=list)


@dataclass(frozen=True)
class Story:
    """All that a chronicle tells."""

    name: str
    game: str
    premise: str
    first_day: date
    last_day: date
    cast: list[Member]
    others: list[Member]  # foes and villagers
    maps: list[Keepsake]
    chapters: list[Chapter]
    names: dict[str, str]  # by the id of a seat or a person
    over: bool


def story_of(store: Store, game: SavedGame, games: Rulebooks) -> Story:
    """Return the story of a game up to its present step, as the whole room saw it."""
    rules = games.get(game.kind)
    narrator = Narrator(store, game.id, rules)
    lines = narrator.lines(store.steps(game.id, 1, game.head))
    match = _match(store, game, rules)
    view = match.view(ROOM) if match else None
    introductions = match.game.introductions(match.state) if match else {}
    people = [piece for piece in walk(view.pieces) if isinstance(piece, Person)] if view else []
    seats = {seat.id for seat in view.outlook.seats} if view else set()
    kept = keepsakes(store, game.id)
    ids = {person.id for person in people}
    portraits = {one.on: one for one in kept if one.kind == "picture" and one.on in ids}
    maps = list({one.words: one for one in kept if one.kind == "map"}.values())
    in_passing = [one for one in kept if one.kind != "map" and one is not portraits.get(one.on)]
    members = {
        person.id: Member(
            person.title, introductions.get(person.id, person.detail), portraits.get(person.id)
        )
        for person in people
    }
    return Story(
        name=STARTING_TIME.sub("", game.name),
        game=rules.title if rules else game.kind,
        premise=rules.premise.partition("\n")[0] if rules else "",
        first_day=date.fromtimestamp(store.step(game.id, 0).at),
        last_day=date.fromtimestamp(game.played),
        cast=[member for id, member in members.items() if id in seats],
        others=[member for id, member in members.items() if id not in seats],
        maps=maps,
        chapters=_chapters(lines, in_passing, rules),
        names=narrator.names | {person.id: person.title for person in people},
        over=bool(view and view.outlook.over),
    )


def is_another_day(then: float, now: float) -> bool:
    """Return whether the table has been away for a night or more between two times."""
    return now - then >= BREAK_SECONDS and date.fromtimestamp(now) != date.fromtimestamp(then)


def _match(store: Store, game: SavedGame, rules: Game[Any] | None) -> Match | None:
    """Return the game at its present step, or None if this Vigil cannot play it."""
    if rules is None:
        return None
    step = store.step(game.id, game.head)
    try:
        return Match(rules, state_of(rules, step.version, step.json), "")
    except Unplayable:  # a newer Vigil saved it, and its sentences can still be read
        return None


def _chapters(lines: list[Line], kept: list[Keepsake], rules: Game[Any] | None) -> list[Chapter]:
    """Set out the lines in chapters and paragraphs, with each keepsake after its step."""
    chapters = [Chapter()]
    last_at = lines[0].at if lines else 0.0
    on_the_table: deque[str] = deque(maxlen=2)  # cards that need not be shown again
    in_order: list[Iterable[Line | Keepsake]] = [lines, sorted(kept, key=_step_of)]
    for item in merge(*in_order, key=_step_of):
        paragraphs = chapters[-1].paragraphs
        if isinstance(item, Keepsake):
            if not paragraphs:
                paragraphs.append(Paragraph())
            paragraphs[-1].kept.append(item)
            continue
        card = None
        if item.card and item.card not in on_the_table:
            on_the_table.append(item.card)
            card = _card(item.card, rules)
        if item.weight == "chapter":
            chapters.append(Chapter(item.words.removesuffix("."), card))
            continue
        day = date.fromtimestamp(item.at) if is_another_day(last_at, item.at) else None
        last_at = item.at
        if item.is_attempt and paragraphs and _ends_in_an_attempt(paragraphs[-1]) and not day:
            paragraphs[-1].lines.pop()  # of a run of rolls, only the last led anywhere
        elif day or not paragraphs or _ends_before(paragraphs[-1], item):
            paragraphs.append(Paragraph(day=day))
        elif paragraphs[-1].lines[-1].words == item.words:
            continue
        paragraphs[-1].lines.append(item)
        if card:
            paragraphs[-1].cards.append(card)
    return [chapter for chapter in chapters if chapter.card or chapter.paragraphs]


def _step_of(item: Line | Keepsake) -> int:
    return item.step


def _ends_in_an_attempt(paragraph: Paragraph) -> bool:
    return not paragraph.kept and paragraph.lines[-1].is_attempt


def _ends_before(paragraph: Paragraph, line: Line) -> bool:
    """Return whether this line should start a new paragraph."""
    if paragraph.kept or line.opens or (line.card and len(paragraph.cards) == MOST_CARDS):
        return True
    is_full = len(paragraph.lines) >= MOST_SENTENCES
    if line.weight == "moment":  # it stays with what led to it
        return is_full and paragraph.turns
    return is_full or paragraph.turns


def _card(code: str, rules: Game[Any] | None) -> Card | None:
    if rules is None or rules.card_meaning is None:
        return None
    piece = rules.card_meaning(code)
    image, _, meaning = piece.detail.partition(": ")
    return Card(code, image, meaning) if meaning else Card(code, piece.title, piece.detail)
