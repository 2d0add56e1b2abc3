"""Watches a simulated table: tells it in words, and shows or saves its screens."""

import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import pygame
from msgspec import structs

from device.app.simulated_table import SimulatedTable
from device.errors import DeviceError
from device.files import whole_file
from device.screen.canvas import Canvas
from device.screen.screen import Screen
from device.screen.stage import Stage
from device.table.picture import Picture

READING_SECONDS, PRESS_SECONDS = 1.2, 0.08


class Audience:
    def __init__(
        self,
        table: SimulatedTable,
        say: Callable[[str], None],
        canvas: Canvas | None,
        shots: Path | None,
        fast: bool,
    ) -> None:
        self._table, self._say, self._shots, self._fast = table, say, shots, fast
        self._screen = Screen(Stage(canvas.size), table.registry.looks) if canvas else None
        self._canvas = canvas
        self._step: object = None
        self._shown: object = None
        self.saved = 0
        table.after_each = self._watch

    def _watch(self) -> None:
        front, picture = self._table.table.games.front, self._table.picture()
        step = front and (front.id, front.head)
        told = step != self._step and bool(picture.news)
        self._step = step
        if told:
            self._say(picture.news)
        # The camera's word and the turning of a wheel do not make a screen of their own.
        face = picture.face
        times = [game.time and game.time.seconds // 30 for game in picture.games]
        distinct = step, face.title, face.picture, picture.notice, times
        moving = self._table.table.sensing.status.activity in ("hand", "tumbling")
        if distinct != self._shown and not moving:
            self._shown = distinct
            self._show(picture, 0 if self._fast else READING_SECONDS if told else PRESS_SECONDS)

    def _show(self, picture: Picture, seconds: float) -> None:
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            if self._screen and self._canvas and not self._shots:
                if pygame.event.get(pygame.QUIT):
                    raise KeyboardInterrupt
                self._canvas.compose(
                    self._screen.draw(picture, time.monotonic()).finished(self._canvas.size)
                )
                self._canvas.present()
            time.sleep(0.02)
        if self._screen and self._canvas and self._shots:
            frame = self._screen.draw(
                replace(
                    picture, preferences=structs.replace(picture.preferences, reduced_motion=True)
                ),
                0,
            )
            self._canvas.compose(frame.finished(self._canvas.size))
            self.saved += 1
            try:
                self._shots.mkdir(parents=True, exist_ok=True)
                with whole_file(self._shots / f"{self.saved:03}.png") as unfinished:
                    self._canvas.image().save(unfinished, "PNG", compress_level=1)
            except (OSError, pygame.error) as error:
                raise DeviceError(
                    f"No picture can be saved in {self._shots} ({error}); choose another folder."
                ) from error
