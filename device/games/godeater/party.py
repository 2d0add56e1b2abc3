"""The party: the spotlight's whole sheet, and as much of the others as there is room for."""

from device.games.godeater.colours import EMPTY, POOLS, SLAB
from device.games.godeater.ladders import draw_boxes, draw_ladder
from device.screen.painter import FAINT, GOLD, INK, LIT, Box, Colour, Painter
from device.screen.pieces.blocks import TONES
from device.table.picture import Showing
from engine.core.pieces import Item, Piece, Pool, walk
from engine.godeater.state import Character
from engine.godeater.views import Wasteland

GAP = 12
CARD_WIDTHS = 225, 340  # the least and the most
ITEMS_WIDTH = 290
MOST_ITEMS = 11
FATES = {"dead": "Dead", "retired": "Retired", "emitter": "In the emitter"}


def draw_party(paint: Painter, box: Box, waste: Wasteland, game: Showing) -> None:
    """Draw everyone as a card or, if they would not fit, all but the spotlight as rows."""
    sheets = {piece.id: piece for piece in game.view.pieces}
    party = waste.party
    featured = _featured(waste, sheets, game.pointed_at)
    items = [part for part in walk(sheets[featured.id].parts) if isinstance(part, Item)]
    items_width = ITEMS_WIDTH if items else 0
    width = (box.w - items_width - GAP * (len(party) - 1)) / len(party)
    if width >= CARD_WIDTHS[0]:
        cards = party
        width = min(width, CARD_WIDTHS[1])
        box = box.centred((width + GAP) * len(party) - GAP + items_width, box.h)
    else:
        cards = (featured,)
        width = 270 if items else 340
    for character in cards:
        card, box = box.cut_left(width + items_width if character is featured else width, GAP)
        lit = character.id == waste.spotlight or character.id in waste.rolling
        paint.plate(card, SLAB, GOLD if lit else None)
        if character is featured and items:
            card, pack = card.cut_left(width)
            _items(paint, pack.inset(10, 12), items, game.pointed_at)
        _card(paint, card.inset(12, 6), character, waste, sheets[character.id], game.pointed_at)
    others = [character for character in party if character not in cards]
    for character, row in zip(others, box.rows(len(others), 6, 110), strict=True):
        _row(paint, row, character, waste)


def _featured(waste: Wasteland, sheets: dict[str, Piece], pointed_at: str) -> Character:
    """Return whose sheet the buttons are on, or else the spotlight."""
    for character in waste.party:
        if any(part.id == pointed_at for part in walk([sheets[character.id]])):
            return character
    return next((one for one in waste.party if one.id == waste.spotlight), waste.party[0])


def _card(
    paint: Painter, box: Box, character: Character, waste: Wasteland, sheet: Piece, pointed_at: str
) -> None:
    name, rest = box.cut_top(50)
    paint.text(character.name, name, 42, _name_colour(character, waste), "title")
    pronouns, rest = rest.cut_top(29, 4)
    paint.text(character.pronouns, pronouns, 24, FAINT)
    anyone_troubled = any(_condition(one) for one in waste.party)
    rest, notes = rest.cut_bottom(60 if anyone_troubled else 10, 2)
    ladder, row = rest.cut_bottom(82, 6)
    draw_ladder(paint, ladder, character, waste.climbs.get(character.id))
    pools = [part for part in sheet.parts if isinstance(part, Pool)]
    slots = row.columns(len(pools), 8)
    for pool, ability, slot, colour in zip(pools, character.abilities, slots, POOLS, strict=True):
        if pool.id == pointed_at:
            paint.plate(slot.inset(-4), LIT, radius=8)
        label, slot = slot.cut_top(28)
        figure, bar = slot.cut_top(45)
        expertise = f" +{ability.expertise}" if ability.expertise else ""
        paint.text(pool.title[:3] + expertise, label, 23, FAINT)
        paint.text(f"{ability.pool}/{ability.score}", figure, 36, colour, "bold")
        paint.plate(bar, EMPTY, radius=4)
        # What is about to be spent shows in white.
        for points, fill in ((ability.pool, INK), (ability.pool + pool.change, colour)):
            paint.plate(bar._replace(w=bar.w * points / max(ability.score, 1)), fill, radius=4)
    paint.text(_condition(character), notes, 26, GOLD, "serif")


def _items(paint: Painter, box: Box, items: list[Item], pointed_at: str) -> None:
    if len(items) > MOST_ITEMS:
        kept = sorted(items, key=lambda item: item.id != pointed_at)[: MOST_ITEMS - 1]
        more = Item(id="more", title=f"and {len(items) - len(kept)} more", tone="spent")
        items = [*(item for item in items if item in kept), more]
    for item, row in zip(items, box.rows(len(items), 0, 66), strict=True):
        if item.id == pointed_at:
            paint.plate(row, LIT, radius=8)
        name, uses = row.inset(8, 0).cut_right(0 if item.amount is None else 36)
        paint.text(item.title, name, 30, TONES[item.tone], align="left")
        if item.amount is not None:
            paint.text(str(item.amount), uses, 27, TONES[item.tone], "bold", "right")


def _row(paint: Painter, box: Box, character: Character, waste: Wasteland) -> None:
    paint.plate(box, SLAB, GOLD if character.id in waste.rolling else None, radius=12)
    words, boxes = box.inset(14, 2).cut_right(min(box.w * 0.36, 190), 8)
    draw_boxes(paint, boxes.centred(boxes.w, 44), character.harm, waste.climbs.get(character.id))
    name, below = words.cut_top(words.h * 0.56)
    paint.text(character.name, name, 34, _name_colour(character, waste), "title", "left")
    if character.away or character.status != "active":
        paint.text(_condition(character), below, 26, GOLD, "serif", "left")
        return
    slots = below._replace(w=min(below.w, 250)).columns(len(POOLS))
    for ability, slot, colour in zip(character.abilities, slots, POOLS, strict=True):
        paint.text(f"{ability.pool}/{ability.score}", slot, 27, colour, "bold", "left")


def _name_colour(character: Character, waste: Wasteland) -> Colour:
    if character.away or character.status != "active":
        return FAINT
    return GOLD if character.id == waste.spotlight or character.id in waste.rolling else INK


def _condition(character: Character) -> str:
    if character.status != "active":
        return FATES[character.status]
    if character.away:
        return "Away tonight"
    afflictions = [name for name, _ in character.afflictions]
    return ", ".join((*afflictions, *(effect.name for effect in character.effects)))
