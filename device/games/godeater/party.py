"""Heroes and foes, each beside a ladder with their numbers below, or else in a row."""

from device.games.godeater import figures, ladders
from device.games.godeater.colours import ASH, DUSK, EMPTY, LAMP, POOLS, WOUND
from device.games.godeater.ladders import draw_ladder
from device.games.public import GOLD, INK, RED, Box, Colour, Showing, Stage
from device.screen.colours import LIT
from device.screen.pieces.blocks import TONES
from engine.core.pieces import Item, Piece, Pool
from engine.godeater.ladder import RUNGS
from engine.godeater.state import Character, Threat
from engine.godeater.views import Wasteland

Someone = Character | Threat
FATES = {"dead": "Dead", "retired": "Retired", "emitter": "In the emitter"}
TALLEST = 440
RUNG_NAMES_WIDTH = 136
NARROWEST_FOR_WOUNDS = 280
MOST_ITEMS = 11


def ground_level(box: Box, wasteland: Wasteland) -> float:
    """Return where feet stand in this box, so that the numbers fit below them."""
    troubled = any(_notes(hero) for hero in wasteland.party)
    return box.y + box.h - (208 if troubled else 174)


def draw_standing(
    stage: Stage, box: Box, who: Someone, named: bool, wasteland: Wasteland, game: Showing
) -> None:
    """Draw someone beside their ladder. If its rungs are `named`, the box has room for that."""
    names = None
    if named:
        box, names = box.cut_right(RUNG_NAMES_WIDTH)
    above, below = box.inset(8, 0).cut_top(ground_level(box, wasteland) - box.y, 14)
    height = min(above.h, TALLEST, above.w * 1.04)
    width = height * (figures.SHAPE + ladders.SHAPE * 0.9)
    group = above.cut_bottom(height)[1].centred(width, height)
    figure, _ = group.cut_left(height * figures.SHAPE)
    _, ladder = group.cut_right(height * ladders.SHAPE)
    lit = _singled_out(who, wasteland)

    def draw_spotlight() -> None:
        colour = WOUND if isinstance(who, Threat) else LAMP
        strength = stage.ease((who.id, "lit"), 1 if lit else 0)
        feet = figure.centre[0], figure.y + height
        shaft = Box(feet[0] - height * 0.6, feet[1] - height * 1.5, height * 1.2, height * 1.5)
        stage.place(stage.spark, shaft, strength * 0.7, colour, add=True, part=Box(0, 0, 1, 0.55))
        stage.place(stage.spark, Box.around(feet, height * 1.2, 44), strength, colour, add=True)

    def draw_numbers() -> None:
        draw_ladder(stage, who.id, ladder, who.harm)
        if climb := wasteland.climbs.get(who.id):
            ladders.draw_waiting_hit(stage, who.id, ladder, climb)
        if names:
            beside = names._replace(x=ladder.x + ladder.w + 6, w=names.w - 6)
            ladders.name_rungs(stage, beside, ladder, who.harm, 28)
        if isinstance(who, Threat):
            _draw_foe_words(stage, below, who, lit)
        else:
            _draw_hero_words(stage, below, who, lit, game)

    stage.keep((who.id, "setting"), (group, lit), draw_spotlight)
    figures.draw_figure(stage, figure, who, game)
    stage.keep(
        (who.id, "numbers"), (box, named, wasteland, game.view, game.pointed_at), draw_numbers
    )


def draw_row(stage: Stage, box: Box, who: Someone, wasteland: Wasteland, game: Showing) -> None:
    """Draw someone small, on one line with their numbers."""
    lit = _singled_out(who, wasteland)
    figure, rest = box.inset(6, 2).cut_left(min(box.h * figures.SHAPE, box.w * 0.16), 6)

    def draw() -> None:
        stage.plate(box, DUSK, GOLD if lit else None, 10, 0.82)
        figures.draw_figure(stage, figures.standing_in(figure), who, game)
        head, foot = rest.cut_top(rest.h * 0.52)
        foot, marks = foot.cut_right(min(foot.w * 0.4, 150), 6)
        ladders.draw_marks(stage, marks.inset(0, 2), who.harm, wasteland.climbs.get(who.id))
        if isinstance(who, Threat):
            head, dr = head.cut_right(min(head.w * 0.4, 96), 4)
            stage.text(who.name, head, 34, _name_colour(who, lit), "title", "left")
            stage.text(_dr(who), dr, 32, ASH if who.fallen else RED, "bold", "right")
            stage.text(_notes(who), foot, 25, ASH, "serif", "left")
            return
        stage.text(who.name, head, 34, _name_colour(who, lit), "title", "left")
        if absence := _absence(who):
            stage.text(absence, foot, 26, GOLD, "serif", "left")
            return
        slots = foot._replace(w=min(foot.w, 250)).columns(len(POOLS), 4)
        for ability, slot, colour in zip(who.abilities, slots, POOLS, strict=True):
            stage.text(f"{ability.pool}/{ability.score}", slot, 27, colour, "bold", "left")

    stage.keep((who.id, "row"), (box, wasteland), draw)


def draw_pack(stage: Stage, box: Box, owner: str, items: list[Item], pointed_at: str) -> None:
    """List what a hero holds, from the bottom of the box up."""
    if len(items) > MOST_ITEMS:
        kept = sorted(items, key=lambda item: item.id != pointed_at)[: MOST_ITEMS - 1]
        more = Item(id="more", title=f"and {len(items) - len(kept)} more", tone="spent")
        items = [*(item for item in items if item in kept), more]
    _, box = box.cut_bottom(min(box.h, 64 + 62 * len(items)))
    stage.plate(box, DUSK, alpha=0.8)
    heading, rest = box.inset(8, 6).cut_top(44, 6)
    stage.text(f"{owner} has", heading.inset(8, 0), 30, GOLD, "title", "left")
    stage.place(None, Box(rest.x + 8, rest.y - 5, rest.w - 16, 2), 0.4, GOLD)
    for item, row in zip(items, rest.rows(len(items)), strict=True):
        if item.id == pointed_at:
            stage.plate(row, LIT, radius=8)
        name, uses = row.inset(8, 0).cut_right(0 if item.amount is None else 36)
        stage.text(item.title, name, 30, TONES[item.tone], align="left")
        if item.amount is not None:
            stage.text(str(item.amount), uses, 27, TONES[item.tone], "bold", "right")


def sheet_of(hero: Character, game: Showing) -> Piece:
    """Return the piece that holds a hero's pools and items."""
    return next(piece for piece in game.view.pieces if piece.id == hero.id)


def _draw_hero_words(stage: Stage, box: Box, hero: Character, lit: bool, game: Showing) -> None:
    box = box.centred(min(box.w, 360), box.h)
    name, rest = box.cut_top(52)
    stage.text(hero.name, name, 48, _name_colour(hero, lit), "title")
    about, rest = rest.cut_top(32, 2)
    state = _absence(hero)
    if hero.harm and not state and box.w >= NARROWEST_FOR_WOUNDS:
        state = RUNGS[max(hero.harm) - 1]
    words = " · ".join(filter(None, (hero.pronouns, state)))
    colour = RED if state else ASH
    stage.text(words, about, 27, GOLD if _absence(hero) else colour)
    row, notes = rest.cut_top(74, 2)
    if hero.fallen:
        stage.text(hero.epitaph, rest, 27, ASH, "serif", top=True)
        return
    pools = [part for part in sheet_of(hero, game).parts if isinstance(part, Pool)]
    slots = row.columns(len(pools), 10)
    for pool, ability, slot, colour in zip(pools, hero.abilities, slots, POOLS, strict=True):
        if pool.id == game.pointed_at:
            stage.plate(slot.inset(-4), LIT, radius=8)
        label, slot = slot.cut_top(26)
        figure, vein = slot.cut_top(41)
        expertise = f" +{ability.expertise}" if ability.expertise else ""
        stage.text(pool.title[:3] + expertise, label, 22, ASH)
        stage.text(f"{ability.pool}/{ability.score}", figure, 36, colour, "bold")
        stage.place(None, vein, tint=EMPTY)
        # What is about to be spent shows in white.
        for points, fill in ((ability.pool, INK), (ability.pool + pool.change, colour)):
            share = stage.ease((pool.id, fill), points / max(ability.score, 1))
            stage.place(None, vein._replace(w=vein.w * share), tint=fill)
    stage.text(_notes(hero), notes, 27, GOLD, "serif")


def _draw_foe_words(stage: Stage, box: Box, foe: Threat, lit: bool) -> None:
    name, rest = box.cut_top(52)
    stage.text(foe.name, name, 48, _name_colour(foe, lit), "title")
    dr, notes = rest.cut_top(48)
    stage.text(_dr(foe), dr, 42, ASH if foe.fallen else RED, "bold")
    stage.text(_notes(foe), notes, 27, ASH, "serif", top=True)


def _singled_out(who: Someone, wasteland: Wasteland) -> bool:
    if isinstance(who, Threat):
        return wasteland.throw is not None and who.id == wasteland.against and not who.fallen
    return who.id == wasteland.spotlight or who.id in wasteland.rolling


def _name_colour(who: Someone, lit: bool) -> Colour:
    if who.fallen or (isinstance(who, Character) and _absence(who)):
        return ASH
    return GOLD if lit else INK


def _dr(foe: Threat) -> str:
    return "Fallen" if foe.fallen else f"DR {foe.dr}"


def _absence(hero: Character) -> str:
    return FATES.get(hero.status, "Away tonight" if hero.away else "")


def _notes(who: Someone) -> str:
    """Return a foe's tags or a hero's afflictions, and then the effects on them."""
    own = [who.tags] if isinstance(who, Threat) else [name for name, _ in who.afflictions]
    return ", ".join(filter(None, (*own, *(effect.name for effect in who.effects))))
