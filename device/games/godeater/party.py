"""Heroes and foes, each beside a ladder with their numbers below, or else in a row."""

from device.games.godeater import figures, ladders
from device.games.godeater.colours import ASH, DUSK, EMPTY, LAMP, POOLS, WOUND
from device.games.godeater.ladders import draw_ladder
from device.games.public import GOLD, INK, RED, Box, Colour, Showing, Stage
from device.screen import lettering, paging
from device.screen.paging import LINE, Paragraph
from device.screen.stage import SMALLEST
from engine.core.pieces import Piece, Pool
from engine.godeater import ids
from engine.godeater.ladder import RUNGS
from engine.godeater.state import Character, Threat
from engine.godeater.views import Wasteland

Someone = Character | Threat
FATES = {"dead": "Dead", "retired": "Retired", "emitter": "In the emitter"}
TALLEST = 430
WORDS_HEIGHT = 182  # below the feet
RUNG_NAMES_WIDTH = 244
LADDER_WIDTH = ladders.HEIGHT * ladders.SHAPE
MARKS_WIDTH = 116
NAME_SIZE = 44


def draw_standing(
    stage: Stage, box: Box, who: Someone, named: bool, wasteland: Wasteland, game: Showing
) -> None:
    """Draw someone beside their ladder. If its rungs are `named`, the box has room for that."""
    box, names = box.cut_right(RUNG_NAMES_WIDTH if named else 0)
    above, below = box.inset(6, 0).cut_bottom(WORDS_HEIGHT - 8, 8)
    height = min(above.h, TALLEST, (above.w - LADDER_WIDTH * 0.8) / figures.SHAPE)
    width = height * figures.SHAPE + LADDER_WIDTH * 0.8
    group = above.cut_bottom(max(height, ladders.HEIGHT))[1]
    group = group.centred(width, group.h)
    figure = group.cut_bottom(height)[1]._replace(w=height * figures.SHAPE)
    ladder = group.cut_right(LADDER_WIDTH)[1].cut_bottom(ladders.HEIGHT)[1]
    names = names._replace(x=ladder.x + ladder.w + 4)
    lit = singled_out(who, wasteland)
    climb = wasteland.climbs.get(who.id)
    sheet = sheet_of(who, game) if isinstance(who, Character) else None

    def draw_spotlight() -> None:
        colour = WOUND if isinstance(who, Threat) else LAMP
        strength = stage.ease((who.id, "lit"), 1 if lit else 0)
        feet = figure.centre[0], figure.y + height
        shaft = Box(feet[0] - height * 0.6, feet[1] - height * 1.5, height * 1.2, height * 1.5)
        stage.place(stage.spark, shaft, strength * 0.7, colour, add=True, part=Box(0, 0, 1, 0.55))
        stage.place(stage.spark, Box.around(feet, height * 1.2, 44), strength, colour, add=True)

    def draw_numbers() -> None:
        draw_ladder(stage, who.id, ladder, who.harm)
        if climb:
            ladders.draw_waiting_hit(stage, who.id, ladder, climb)
        if named:
            ladders.name_rungs(stage, names, ladder, who.harm)
        words = below.centred(min(below.w, 380), below.h)
        whole = group.joined(words)
        stage.mark(
            who.id, (whole.joined(names._replace(y=whole.y, h=0)) if named else whole).inset(4, 0)
        )
        stage.mark(ids.ladder(who.id), ladder)
        name, rest = words.cut_top(52)
        left_over = _draw_name(stage, name, who, lit)
        if isinstance(who, Threat):
            dr, rest = rest.cut_top(44)
            stage.text(_dr(who), dr, 38, ASH if who.fallen else RED, "bold")
        elif not who.fallen:
            pools, rest = rest.cut_top(80, 2)
            _draw_pools(stage, pools, who, game, labelled=True)
        notes = _notes(who, wounds=not named) or [Paragraph(left_over, ASH)]
        paging.write(stage, notes, rest, align="centre")

    stage.keep((who.id, "setting"), (group, lit), draw_spotlight)
    figures.draw_figure(stage, figure, who, game)
    stage.keep((who.id, "numbers"), (box, named, who, lit, climb, sheet), draw_numbers)


def draw_row(stage: Stage, box: Box, who: Someone, wasteland: Wasteland, game: Showing) -> None:
    """Draw someone small: their name and Harm, over their numbers and whatever ails them."""
    figure, rest = box.inset(6, 2).cut_left(min(box.h * figures.SHAPE, 60) * (box.w >= 420), 4)

    def draw() -> None:
        stage.plate(box, DUSK, EMPTY, 10, 0.86)
        stage.mark(who.id, box.inset(4))
        if figure.w:
            figures.draw_figure(stage, figures.standing_in(figure), who, game)
        notes = _notes(who, wounds=False, epitaph=False)
        own_line = bool(notes) and rest.h >= 3 * LINE + 6
        head, foot = rest.centred(rest.w, (2 + own_line) * LINE + 4).cut_top(LINE + 2)
        name, marks = head.cut_right(MARKS_WIDTH, 6)
        stage.text(
            who.name, name, 34, _name_colour(who, singled_out(who, wasteland)), "title", "left"
        )
        ladders.draw_marks(stage, marks.inset(0, 3), who.harm, wasteland.climbs.get(who.id))
        numbers, beside = foot._replace(h=LINE + 2).cut_left(
            100 if isinstance(who, Threat) else 250, 4
        )
        if own_line:
            beside = foot.cut_bottom(LINE)[1]
        elif notes and beside.w < 200:  # the numbers and the notes take turns
            beside = foot
            if not stage.page((who.id, "notes"), 2):
                notes = []
            else:
                numbers = numbers._replace(w=0)
        if numbers.w and isinstance(who, Threat):
            stage.text(_dr(who), numbers, SMALLEST, ASH if who.fallen else RED, "bold", "left")
        elif numbers.w and isinstance(who, Character):
            _draw_pools(stage, numbers, who, game, labelled=False)
        paging.write(stage, notes, beside)

    stage.keep((who.id, "row"), (box, wasteland, game.view), draw)


def sheet_of(hero: Character, game: Showing) -> Piece:
    """Return the piece that holds a hero's pools and items."""
    return next(piece for piece in game.view.pieces if piece.id == hero.id)


def singled_out(who: Someone, wasteland: Wasteland) -> bool:
    """Return whether they have the spotlight, or are rolling or rolled against."""
    if isinstance(who, Threat):
        return wasteland.throw is not None and who.id == wasteland.against and not who.fallen
    return who.id == wasteland.spotlight or who.id in wasteland.rolling


def _draw_name(stage: Stage, line: Box, who: Someone, lit: bool) -> str:
    """Draw a name, with the spotlight's pronouns beside it. Return those if there is no room."""
    pronouns = who.pronouns if lit and isinstance(who, Character) else ""
    name_width = lettering.width_of(who.name, "title", NAME_SIZE)
    width = name_width + 8 + lettering.width_of(pronouns, "sans", SMALLEST)
    if pronouns and width <= line.w:
        line, beside = line.centred(width, line.h).cut_left(name_width, 8)
        stage.text(pronouns, beside.cut_top(8)[1], SMALLEST, ASH, align="left")
        pronouns = ""
    stage.text(who.name, line, NAME_SIZE, _name_colour(who, lit), "title")
    return pronouns


def _draw_pools(stage: Stage, row: Box, hero: Character, game: Showing, labelled: bool) -> None:
    pools = [part for part in sheet_of(hero, game).parts if isinstance(part, Pool)]
    slots = row.columns(len(POOLS), 4)
    for pool, ability, slot, colour in zip(pools, hero.abilities, slots, POOLS, strict=False):
        stage.mark(pool.id, slot.inset(2))
        figure = f"{ability.pool}/{ability.score}"
        if not labelled:
            stage.text(figure, slot, SMALLEST, colour, "bold", "left")
            continue
        label, slot = slot.cut_top(36)
        number, vein = slot.cut_top(39)
        expertise = f"+{ability.expertise}" if ability.expertise else ""
        stage.text(pool.title[:3] + expertise, label, SMALLEST, ASH)
        stage.text(figure, number, SMALLEST, colour, "bold")
        vein = vein.inset(6, 0)
        stage.place(None, vein, tint=EMPTY)
        # What is about to be spent shows in white.
        for points, fill in ((ability.pool, INK), (ability.pool + pool.change, colour)):
            share = stage.ease((pool.id, fill), points / max(ability.score, 1))
            stage.place(None, vein._replace(w=vein.w * share), tint=fill)


def _name_colour(who: Someone, lit: bool) -> Colour:
    if who.fallen or (isinstance(who, Character) and _absence(who)):
        return ASH
    return GOLD if lit else INK


def _dr(foe: Threat) -> str:
    return "Fallen" if foe.fallen else f"DR {foe.dr}"


def _absence(hero: Character) -> str:
    return FATES.get(hero.status, "Away tonight" if hero.away else "")


def _notes(who: Someone, wounds: bool, epitaph: bool = True) -> list[Paragraph]:
    """Return what else there is to say of someone, the weightiest first."""
    effects = [effect.name for effect in who.effects]
    if isinstance(who, Threat):
        notes = [Paragraph(", ".join(filter(None, (who.tags, *effects))) * (not who.fallen), ASH)]
    elif absence := _absence(who):
        notes = [Paragraph(absence, GOLD), Paragraph(who.epitaph * epitaph, ASH, "serif")]
    else:
        wound = RUNGS[max(who.harm) - 1] if who.harm and wounds else ""
        ailments = ", ".join((*(name for name, _ in who.afflictions), *effects))
        notes = [Paragraph(wound, RED), Paragraph(ailments, GOLD)]
    return [note for note in notes if note.text]
