"""Draws a picture: a scene, or what has taken its place, and the controls around it."""

import logging
from collections.abc import Mapping
from dataclasses import replace

import pygame

from device.screen import joining, title
from device.screen.controls import lists, regions
from device.screen.controls.asides import draw_aside
from device.screen.controls.keys import draw_keys
from device.screen.controls.page import draw_page
from device.screen.controls.question import draw_question
from device.screen.controls.status import draw_header, draw_news
from device.screen.painter import GOLD, INK, NIGHT, PLATE, RED, Box, Painter
from device.screen.scene import Look
from device.table.buttons.face import Face
from device.table.picture import Picture, Showing

NARROWEST_SCENE = 900
LOWEST_INVITATION = 290  # in less room, a phone could not read the code
APOLOGY = "This picture could not be drawn. The game is intact: play on."

log = logging.getLogger(__name__)


class Screen:
    """The shared screen. `looks` gives each game's scene and captions, by the game's name."""

    def __init__(self, painter: Painter, looks: Mapping[str, Look]) -> None:
        self.paint = painter
        self._looks = looks
        self._shown: Picture | None = None
        self._header_countdown = ""
        self._logged: set[str] = set()

    def draw(self, picture: Picture, now: float) -> bool:
        """Draw the picture, and return whether anything changed. A still one costs a comparison."""
        paint = self.paint
        if picture == self._shown and not paint.moving:
            return False
        shown = self._shown
        self._shown = picture
        if shown and not paint.moving and _only_the_camera_differs(shown, picture):
            draw_header(paint, picture, self._header_countdown)
            return True
        paint.begin(now, picture.preferences.reduced_motion)
        scene_drawn = False
        try:
            scene_drawn = self._middle(picture, regions.stage(paint))
        except Exception as error:  # the question and the buttons below are enough to play on
            self._apologise(error)
        unseen = picture.games[1:] if scene_drawn else picture.games
        self._header_countdown = self._countdown(unseen)
        draw_header(paint, picture, self._header_countdown)
        draw_news(paint, picture)
        draw_question(paint, picture.face, picture.ambient)
        draw_keys(paint, picture.face, picture.ambient)
        _dim_and_turn(paint.surface, picture)
        return True

    def _middle(self, picture: Picture, stage: Box) -> bool:
        """Fill the stage, and return whether that was with the scene of the game in front."""
        paint = self.paint
        face = picture.face
        front = picture.games[0] if picture.games else None
        self._backdrop(front)
        if face.reading:
            draw_page(paint, _less_invitation(paint, picture, stage), face)
        elif face.picture:
            paint.plate(paint.image(face.picture, stage.inset(12)).inset(-10), GOLD)
            paint.image(face.picture, stage.inset(12))
        elif face.backdrop == "aiming":
            _aiming(paint, picture, stage)
        elif face.backdrop == "joining":
            joining.draw_in_full(paint, picture, stage)
        elif face.backdrop == "overview" or (_resting(picture) and len(picture.games) > 1):
            self._overview(picture.games, stage)
        else:
            self._scene_with_controls(picture, stage)
            return True
        return False

    def _scene_with_controls(self, picture: Picture, stage: Box) -> None:
        """The aside, the list and the invitation each take their part, and the scene the rest."""
        paint = self.paint
        face = picture.face
        front = picture.games[0] if picture.games else None
        full_height = stage.h
        stage = draw_aside(paint, stage, picture)
        if entries := face.items or (() if picture.ambient else face.lines):
            stage, beside = stage.cut_right(lists.WIDTH, 16)
            below = lists.draw_list(paint, beside, entries)
            if _inviting(picture) and below.h >= LOWEST_INVITATION:
                joining.draw_in_strip(paint, picture, below)
            elif not face.items:
                stage = _less_invitation(paint, picture, stage, width=290)
        else:
            stage = _less_invitation(paint, picture, stage)
        if front is None:
            title.draw(paint, stage)
            return
        # A scene may count on its height, and on a least width. In less room it is drawn smaller.
        zoom = min(stage.h / full_height, stage.w / NARROWEST_SCENE, 1)
        with paint.magnified(stage, zoom) as room:
            game = replace(front, pointed_at=_pointed_at(face))
            self._looks[front.kind].scene.draw(paint, room, game)

    def _overview(self, games: tuple[Showing, ...], stage: Box) -> None:
        for game, box in zip(games, stage.columns(len(games), 20, 760), strict=True):
            self.paint.plate(box)
            name, rest = box.inset(24, 14).cut_top(70, 10)
            self.paint.text(game.title, name, 46, GOLD, "title")
            self._looks[game.kind].scene.summary(self.paint, rest, game)

    def _backdrop(self, front: Showing | None) -> None:
        scene = self._looks[front.kind].scene if front else None
        mood = scene.mood(front) if scene and front else None

        def painted(paint: Painter) -> None:
            if scene:
                scene.backdrop(paint, mood)
            else:
                title.backdrop(paint)
            regions.darken(paint)

        self.paint.backdrop((front and front.kind, mood), painted)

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
        self.paint.plate(self.paint.whole, NIGHT, radius=0)
        self.paint.text(APOLOGY, regions.stage(self.paint), 44, RED)


def _only_the_camera_differs(old: Picture, new: Picture) -> bool:
    """The camera's state changes several times in each throw, while nothing else does."""
    dimmed_or_turned = new.preferences.brightness < 100 or new.preferences.rotation
    return not dimmed_or_turned and replace(old, camera=new.camera) == new


def _inviting(picture: Picture) -> bool:
    """Whether people are likely to be joining by phone now."""
    return not picture.ambient and (not picture.games or picture.games[0].outlook.gathering)


def _less_invitation(paint: Painter, picture: Picture, stage: Box, width: float = 360) -> Box:
    """Draw the invitation if it is due, and return the rest of the stage."""
    if not _inviting(picture):
        return stage
    stage, corner = stage.cut_right(width, 16)
    joining.draw_in_corner(paint, picture, corner)
    return stage


def _resting(picture: Picture) -> bool:
    return picture.ambient and not picture.face.items


def _pointed_at(face: Face) -> str:
    cells = (*face.items, *face.lines, *face.cells)
    return next((cell.on for cell in cells if cell.focused and cell.on), "")


def _dim_and_turn(surface: pygame.Surface, picture: Picture) -> None:
    preferences = picture.preferences
    if preferences.brightness < 100:
        level = 255 * preferences.brightness // 100
        surface.fill((level, level, level), None, pygame.BLEND_RGB_MULT)
    if preferences.rotation:
        surface.blit(pygame.transform.flip(surface, True, True), (0, 0))


def _aiming(paint: Painter, picture: Picture, stage: Box) -> None:
    view, notes = stage.cut_left(stage.w * 0.62, 20)
    paint.plate(view, NIGHT)
    paint.plate(notes, PLATE)
    if picture.aim:
        paint.image(picture.aim.jpeg, view.inset(8))
        for words, row in zip(picture.aim.advice, notes.inset(28).rows(4, 10), strict=False):
            paint.text(words, row, 40, INK, align="left")


def announce(paint: Painter, message: str) -> None:
    """Say why Vigil could not start, when there is no table to show."""
    paint.plate(paint.whole, NIGHT, radius=0)
    heading, rest = paint.whole.inset(140).cut_top(140, 20)
    paint.text("Vigil cannot start", heading, 96, GOLD, "title", "left")
    paint.text(message, rest, 56, INK, align="left", top=True)
