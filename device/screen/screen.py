"""Turns a picture into a frame: the scene, a big moment over it, and the controls over both."""

import logging
import math
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from device.screen import cursor, inks, title
from device.screen.canvas import Canvas
from device.screen.colours import BLACK, GOLD, INK, NIGHT, RED
from device.screen.controls import overlay
from device.screen.happenings import Happenings
from device.screen.layers import Frame, Placement
from device.screen.moments import BigMoment
from device.screen.placing import smooth
from device.screen.scene import Look, Scene
from device.screen.stage import Stage
from device.table.view.picture import Picture, Showing

RECEDING_SECONDS = 0.9
MOMENT_FADE_SECONDS = 0.45
LARGE_TEXT = 1.35
NARROWEST_SUMMARY = 500
APOLOGY = "This picture could not be drawn. The game is intact: play on."

log = logging.getLogger(__name__)


class Screen:
    """The shared screen. `looks` gives each game's scene and captions, by the game's name."""

    def __init__(self, stage: Stage, looks: Mapping[str, Look]) -> None:
        self.stage = stage
        self.happenings = Happenings()
        self.lively = False  # whether more than the scenery is moving
        self._looks = looks
        self._picture: Picture | None = None
        self._up = 1.0  # how far the controls are up
        self._instruments: list[Placement] = []  # as they were before a big moment began
        self._logged: set[str] = set()

    def draw(self, picture: Picture, now: float) -> Frame:
        """Return the frame that shows this picture at this time."""
        stage = self.stage
        preferences = picture.preferences
        moment = self._begin(picture, now)
        hidden = self._strength(moment)
        try:
            self._scene(picture, moment, hidden)
        except Exception as error:  # the question and the buttons are enough to play on
            self._apologise(error)
        scene = stage.take()
        with stage.moved(alpha=1 - smooth(hidden, 0, 0.4)):  # gone before a moment's words show
            self._controls(picture)
        stage.layers.hand_over()
        self.lively = stage.moving or bool(moment) or stage.layers.missing > 0
        return Frame(scene, stage.take(), preferences.brightness)

    def _begin(self, picture: Picture, now: float) -> BigMoment | None:
        stage = self.stage
        happenings = self.happenings
        still = picture.preferences.reduced_motion
        happenings.follow(picture, now)
        moment = happenings.moment(now)
        # Values wait while they are hidden, so that they are seen to change afterwards.
        stage.begin(now, still, remember=bool(moment) or overlay.covers_scene(picture))
        stage.events = happenings.events
        stage.since_step = math.inf if still else happenings.since_step(now)
        stage.landed = list(happenings.landed)
        resting = picture.resting
        self._up = stage.ease(
            "vigil/controls", 0 if resting else 1, seconds=RECEDING_SECONDS if resting else 0.5
        )
        stage.controls = self._up
        stage.at_rest = resting
        stage.high_contrast = picture.preferences.high_contrast
        with stage.enlarged(_zoom(picture)):
            stage.room = overlay.scene_room(stage, picture)
        if picture is not self._picture:
            self._picture = picture
            stage.lit = "" if resting else picture.face.lit
            pieces = picture.games[0].view.pieces if picture.games else ()
            stage.trail = (cursor.trail_to(stage.lit, pieces) or (stage.lit,)) if stage.lit else ()
            listed = () if resting else picture.face.items
            stage.listed = frozenset(cell.on for cell in listed if cell.is_piece)
        if moment and still:
            return replace(moment, age=moment.length - MOMENT_FADE_SECONDS)
        return moment

    def _strength(self, moment: BigMoment | None) -> float:
        """How much of the screen a big moment has. It stays at 1 from one to the next."""
        if moment is None:
            return 0
        if self.stage.reduced_motion:
            return 1
        return smooth(self.happenings.seconds_from_an_end, 0, MOMENT_FADE_SECONDS)

    def _controls(self, picture: Picture) -> None:
        """The controls come back at once, and recede slowly."""
        stage = self.stage
        shows_front = not (overlay.covers_scene(picture) or _shows_overview(picture))
        countdown = self._countdown(picture.games[1:] if shows_front else picture.games)
        if shows_front and picture.games and not picture.preferences.large_text:
            game = picture.games[0]
            picture = replace(picture, news=self._looks[game.kind].scene.untold(game, picture.news))
        if up := smooth(self._up, 0.4, 1) if picture.resting else 1:
            pieces = picture.games[0].view.pieces if shows_front and picture.games else ()
            in_scene = cursor.in_scene(stage, pieces, picture.face) if pieces else frozenset()
            shown = picture, countdown, in_scene
            with stage.moved(alpha=up):
                with stage.enlarged(_zoom(picture)):
                    draw = partial(overlay.draw_controls, stage, *shown)
                    stage.keep("vigil/controls", shown, draw)
                if pieces:
                    cursor.draw(stage, picture.face, in_scene)
        if picture.resting:
            left = picture, "" if _shows_overview(picture) else countdown
            with stage.moved(alpha=1 - smooth(self._up, 0, 0.4)), stage.enlarged(_zoom(picture)):
                stage.keep("vigil/at rest", left, partial(overlay.draw_at_rest, stage, *left))

    def _scene(self, picture: Picture, moment: BigMoment | None, hidden: float) -> None:
        stage = self.stage
        if not picture.games:
            title.backdrop(stage)
            self._dim_world()
            if not overlay.covers_scene(picture):
                with stage.enlarged(_zoom(picture)):
                    title.draw(stage)
            return
        game = picture.games[0]
        scene = self._looks[game.kind].scene
        stage.controls *= 1 - hidden
        scene.backdrop(stage, game)
        self._dim_world()
        if moment:
            stage.repeat(self._instruments, alpha=1 - hidden if moment.age < 1 else 0)
            with stage.moved(alpha=hidden):
                scene.moment(stage, game, moment)
            return
        first = len(stage.placements)
        if picture.preferences.large_text:  # only the default scene can be drawn at any size
            scene = Scene()
        with stage.enlarged(_zoom(picture)):
            if _shows_overview(picture):
                shown = picture.games, stage.room
                stage.keep("vigil/overview", shown, partial(self._overview, picture))
            elif not overlay.covers_scene(picture):
                with (
                    stage.moved(alpha=self._returning()),
                    inks.beside(stage, game, with_map=not scene.draws_maps),
                ):
                    scene.draw(stage, game)
        self._instruments = stage.placements[first:]

    def _dim_world(self) -> None:
        if self.stage.high_contrast:
            self.stage.place(None, self.stage.whole, 0.88, BLACK)

    def _returning(self) -> float:
        """How far the instruments have come back, after a moment that ran to its end."""
        if self.stage.reduced_motion:
            return 1
        return smooth(self.happenings.seconds_since_moments, 0, 0.3)

    def _overview(self, picture: Picture) -> None:
        stage = self.stage
        room = stage.room.centred(stage.room.w, min(stage.room.h, 760))
        boxes = room.columns(min(len(picture.games), int(room.w // NARROWEST_SUMMARY)), 20, 760)
        page = stage.page("vigil/overview", math.ceil(len(picture.games) / len(boxes)))
        for game, box in zip(picture.games[page * len(boxes) :], boxes, strict=False):
            stage.plate(box, alpha=0.9)
            name, rest = box.inset(24, 14).cut_top(70, 10)
            stage.text(game.title, name, 46, GOLD, "title")
            self._looks[game.kind].scene.summary(stage, rest, game)

    def _countdown(self, games: tuple[Showing, ...]) -> str:
        """Return the first of these games' countdowns, in the game's own words."""
        for game in games:
            if game.time:
                captions = self._looks[game.kind].captions
                return f"{captions.running if game.time.running else captions.paused} {game.time}"
        return ""

    def _apologise(self, error: Exception) -> None:
        if repr(error) not in self._logged:
            self._logged.add(repr(error))
            log.exception("The scene could not be drawn")
        self.stage.take()
        self.stage.marks = []
        self.stage.place(None, self.stage.whole, tint=NIGHT)
        self.stage.text(APOLOGY, self.stage.room, 44, RED)


def _zoom(picture: Picture) -> float:
    return LARGE_TEXT if picture.preferences.large_text else 1


def _shows_overview(picture: Picture) -> bool:
    left_alone = picture.ambient and picture.resting and len(picture.games) > 1
    return left_alone or picture.face.middle == "overview"


def announce(canvas: Canvas, message: str) -> None:
    """Say why Vigil could not start, when there is no table to show."""
    stage = Stage(canvas.size)
    stage.place(None, stage.whole, tint=NIGHT)
    heading, rest = stage.whole.inset(140).cut_top(140, 20)
    stage.text("Vigil cannot start", heading, 96, GOLD, "title", "left")
    stage.text(message, rest, 56, INK, align="left", top=True)
    canvas.compose(stage.take())
    canvas.present()
