"""A game as a story to read: one self-contained web page, or Markdown."""

import base64
import re
from collections.abc import Callable, Mapping
from datetime import date
from pathlib import Path
from typing import TypeAlias

import jinja2

from device.saves.keepsakes import Keepsake, picture
from device.saves.states import Rulebooks
from device.saves.store import SavedGame, Store
from device.saves.story import story_of

# For each game that has them, a function from a card's code to an `<svg>` element.
Emblems: TypeAlias = Mapping[str, Callable[[str], str]]

TEMPLATES = Path(__file__).parent / "templates"


def chronicle(store: Store, game: SavedGame, games: Rulebooks) -> str:
    """Return the story in Markdown, which names its pictures but cannot hold them."""
    template = _templates(finalize=_plain).get_template("chronicle.md")
    return template.render(story=story_of(store, game, games))


def chronicle_page(store: Store, game: SavedGame, games: Rulebooks, emblems: Emblems) -> str:
    """Return the story as HTML that needs no other file."""

    def source(keepsake: Keepsake) -> str:
        png = picture(store, game.id, keepsake.picture)
        return f"data:image/png;base64,{base64.b64encode(png).decode()}"

    story = story_of(store, game, games)
    cards = [part.card for chapter in story.chapters for part in (chapter, *chapter.paragraphs)]
    codes = sorted({card.code for card in cards if card})
    draw = emblems.get(game.kind)
    drawn = {code: draw(code) for code in codes} if draw else {}
    template = _templates().get_template("chronicle.html")
    return template.render(story=story, emblems=drawn, source=source)


def _templates(finalize: Callable[[object], str] | None = None) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=jinja2.select_autoescape(),
        finalize=finalize,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["in_words"] = _in_words
    return templates


def _in_words(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"


def _plain(value: object) -> str:
    """Return it as one line that Markdown will show as it is, and not start a list with."""
    text = re.sub(r"([\\`*_\[\]<>&~|#])", r"\\\1", " ".join(str(value).split()))
    return re.sub(r"^(\d+(?=[.)] )|(?=[-+=]))", r"\1\\", text)
