"""Draws a picture: a scene, or what has taken its place, inside the frame."""

import logging

import pygame

from device.games.scenes import SCENES
from device.screen import frame, joining, title
from device.screen.painter import GOLD, INK, NIGHT, PLATE, RED, Box, Painter
from device.table.picture import Picture, Showing

log = logging.getLogger(__name__)


class Screen:
    def __init__(self, painter: Painter) -> None:
        self.paint = painter
        self._shown: Picture | None = None
        self._logged: set[str] = set()

    def draw(self, picture: Picture, now: float) -> bool:
        """Returns whether anything changed. A still screen costs one comparison."""
        paint, preferences = self.paint, picture.preferences
        if picture == self._shown and not paint.moving:
            return False
        self._shown = picture
        paint.begin(now, preferences.reduced_motion)
        try:
            time_in_scene = self._middle(picture, frame.stage(paint))
        except Exception as error:  # the question and the buttons below are enough to play on
            time_in_scene = False
            self._apologise(error)
        frame.header(paint, picture, show_time=not time_in_scene)
        frame.news(paint, picture)
        frame.bar(paint, picture.face, picture.ambient)
        if preferences.brightness < 100:
            paint.surface.fill(
                (255 * preferences.brightness // 100,) * 3, None, pygame.BLEND_RGB_MULT
            )
        if preferences.rotation:
            paint.surface.blit(pygame.transform.flip(paint.surface, True, True), (0, 0))
        return True

    def _middle(self, picture: Picture, stage: Box) -> bool:
        """Returns whether the game in front has had its scene drawn."""
        paint, face, front = self.paint, picture.face, next(iter(picture.games), None)
        self._backdrop(front)
        if face.items:
            frame.menu(paint, face.items)
        elif face.picture:
            paint.plate(paint.image(face.picture, stage.inset(12)).inset(-10), GOLD)
            paint.image(face.picture, stage.inset(12))
        elif face.backdrop == "aiming":
            _aiming(paint, picture, stage)
        elif face.backdrop == "joining":
            joining.draw_in_full(paint, picture, stage)
        elif face.backdrop == "overview" or (picture.ambient and len(picture.games) > 1):
            for game, box in zip(
                picture.games, stage.columns(len(picture.games), 20, 760), strict=True
            ):
                paint.plate(box)
                name, rest = box.inset(24, 14).cut_top(70, 10)
                paint.text(game.title, name, 46, GOLD, "title")
                SCENES[game.kind].summary(paint, rest, game)
        else:
            if (front is None or front.outlook.gathering) and not picture.ambient:
                stage, corner = stage.cut_left(stage.w - 380, 20)
                joining.draw_in_corner(paint, picture, corner)
            SCENES[front.kind].draw(paint, stage, front) if front else title.draw(paint, stage)
            return True
        return False

    def _backdrop(self, front: Showing | None) -> None:
        def painted(paint: Painter) -> None:
            SCENES[front.kind].backdrop(paint, key) if front else title.backdrop(paint)
            frame.ground(paint)

        key = SCENES[front.kind].mood(front) if front else None
        self.paint.backdrop((front and front.kind, key), painted)

    def _apologise(self, error: Exception) -> None:
        if repr(error) not in self._logged:
            self._logged.add(repr(error))
            log.exception("The scene could not be drawn")
        self.paint.plate(self.paint.whole, NIGHT, radius=0)
        words = "This picture could not be drawn. The game is intact: play on."
        self.paint.text(words, frame.stage(self.paint), 44, RED)


def _aiming(paint: Painter, picture: Picture, stage: Box) -> None:
    view, notes = stage.cut_left(stage.w * 0.62, 20)
    paint.plate(view, NIGHT)
    paint.plate(notes, PLATE)
    if picture.aim:
        paint.image(picture.aim.jpeg, view.inset(8))
        for words, row in zip(picture.aim.advice, notes.inset(28).rows(4, 10), strict=False):
            paint.text(words, row, 40, INK, align="left")


def announce(paint: Painter, message: str) -> None:
    """For when there is no table to show: Vigil could not start."""
    paint.plate(paint.whole, NIGHT, radius=0)
    heading, rest = paint.whole.inset(140).cut_top(140, 20)
    paint.text("Vigil cannot start", heading, 96, GOLD, "title", "left")
    paint.text(message, rest, 56, INK, align="left", top=True)
