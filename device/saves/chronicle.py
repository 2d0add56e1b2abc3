"""A game as a story to read: one self-contained web page, or Markdown."""

import base64
import io
import re
from collections.abc import Callable, Mapping
from datetime import date
from pathlib import Path
from typing import TypeAlias

import jinja2
import PIL.Image

from device.saves.keepsakes import Keepsake, picture
from device.saves.states import Rulebooks
from device.saves.store import SavedGame, Store
from device.saves.story import story_of

# For each game that has them, a function from a card's code to an `<svg>` element.
Emblems: TypeAlias = Mapping[str, Callable[[str], str]]

TEMPLATES = Path(__file__).parent / "templates"
PLAIN_COLOUR = "#5a3620"


def chronicle(store: Store, game: SavedGame, games: Rulebooks) -> str:
    """Return the story in Markdown, which names its pictures but cannot hold them."""
    template = _templates(finalize=_plain).get_template("chronicle.md")
    return template.render(story=story_of(store, game, games))


def chronicle_page(
    store: Store, game: SavedGame, games: Rulebooks, emblems: Emblems, colours: Mapping[str, str]
) -> str:
    """Return the story as HTML that needs no other file. `colours` has each game's dark one."""
    colour = colours.get(game.kind) or PLAIN_COLOUR

    def source(keepsake: Keepsake) -> str:
        png = _inked(picture(store, game.id, keepsake.picture), colour)
        return f"data:image/png;base64,{base64.b64encode(png).decode()}"

    story = story_of(store, game, games)
    paragraphs = [paragraph for chapter in story.chapters for paragraph in chapter.paragraphs]
    codes = {card.code for paragraph in paragraphs for card in paragraph.cards}
    codes |= {chapter.card.code for chapter in story.chapters if chapter.card}
    draw = emblems.get(game.kind)
    drawn = {code: draw(code) for code in sorted(codes)} if draw else {}
    template = _templates().get_template("chronicle.html")
    return template.render(story=story, emblems=drawn, source=source, colour=colour)


def _inked(png: bytes, colour: str) -> bytes:
    """Return a picture with its black ink in this colour."""
    strength = PIL.Image.open(io.BytesIO(png)).convert("RGBA").getchannel("A")
    strength.putpalette(PIL.Image.new("RGB", (256, 1), colour).tobytes())
    file = io.BytesIO()
    strength.save(file, "PNG", transparency=bytes(range(256)))
    return file.getvalue()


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
