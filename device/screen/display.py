"""The monitor or the window, if there is one."""

import os
import sys

import pygame

from device.errors import DeviceError

INVISIBLE = ("offscreen", "dummy")  # SDL falls back on these without a word
TALLEST = 1080
NARROWEST = 1.6  # a squarer screen gets bars above and below


def open_display(window: tuple[int, int] | None) -> pygame.Surface:
    """A window of that size, or else the whole screen."""
    named = os.environ.get("SDL_VIDEODRIVER")
    desktop = (
        sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    )
    if window and not (named or desktop):
        raise DeviceError("no desktop is running")
    try:
        pygame.display.init()
        if pygame.display.get_driver() in INVISIBLE and not named:
            raise pygame.error("no screen is connected")
        pygame.display.set_caption("Vigil")
        width, height = pygame.display.get_desktop_sizes()[0]
        if window:
            fit = min(1, 0.95 * width / window[0], 0.9 * height / window[1])
            return pygame.display.set_mode(
                (round(window[0] * fit), round(window[1] * fit)), pygame.RESIZABLE
            )
        shrink = min(TALLEST / height, 1)
        size = round(width * shrink), round(min(height, width / NARROWEST) * shrink)
        pygame.mouse.set_visible(False)
        return pygame.display.set_mode(size, pygame.FULLSCREEN | pygame.SCALED)
    except (pygame.error, IndexError) as error:
        pygame.display.quit()
        raise DeviceError(str(error)) from error
