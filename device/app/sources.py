"""Turns the name in `--camera` or the settings into a source of frames."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from msgspec import structs

from device.board import pi_model
from device.camera.listing import webcams
from device.camera.photos import Photos
from device.camera.pi import open_pi_camera
from device.camera.source import Source
from device.camera.webcam import open_webcam
from device.errors import DeviceError
from device.saves.disk import read_only
from device.saves.store import FILE, Store
from device.settings import CAMERA_NAMES, Camera
from device.table.host import chosen_camera, chosen_mains
from vision.photos import SUFFIXES


def open_source(name: str, mains_hz: int = 50) -> Source:
    """Open "pi", "usb", "usb:N", "sim", or the path of a video, a photo or a folder of photos."""
    kind, _, number = name.partition(":")
    if name == "pi":
        return open_pi_camera(mains_hz)
    if name == "sim":
        from device.simulator.mat import SimulatedMat  # its renderer is slow to import

        return SimulatedMat()
    if name == "usb":
        return open_webcam(None, mains_hz)
    if kind == "usb" and number.isdecimal():
        return open_webcam(int(number), mains_hz)
    if is_photos(name):
        return Photos(Path(name))
    from device.camera.video import Video  # its decoders take memory

    return Video(Path(name))


def choices(full_screen: bool) -> dict[str, str]:
    """Return the cameras that the Menu can switch to, each with its title.

    The simulated mat is worked from its window, so the full screen lacks it.
    """
    if pi_model():
        return webcams() | {"pi": "The Pi’s camera"}
    real = webcams() or {"usb": "A webcam, once it is plugged in"}
    return real if full_screen else real | {"sim": "The simulated mat"}


def as_chosen(settings: Camera, store: Store, full_screen: bool = False) -> Camera:
    """Return the settings, with the source settled and with what was chosen in the Menu."""
    return structs.replace(
        settings,
        source=at_start(settings, chosen_camera(store), full_screen),
        mains_hz=chosen_mains(store) or settings.mains_hz,
    )


def as_at_the_table(settings: Camera, saves: Path) -> Camera:
    """As `as_chosen`, from a folder of saves that may be in use, unreadable or missing."""
    with suppress(DeviceError, OSError, sqlite3.Error):
        if CAMERA_NAMES.fullmatch(settings.source):
            with closing(Store(saves, read_only(saves / FILE))) as store:
                return as_chosen(settings, store)
    return structs.replace(settings, source=settings.resolved)


def at_start(settings: Camera, chosen: str, full_screen: bool = False) -> str:
    """Return the source to begin with: the one `chosen` in the Menu, unless one is named."""
    is_auto = settings.source.lower() == "auto"
    left_open = is_auto or (settings.resolved == "usb" and "usb" in chosen)
    if left_open and chosen in choices(full_screen):
        return chosen
    return "usb" if is_auto and full_screen and not pi_model() else settings.resolved


def is_photos(name: str) -> bool:
    """Return whether a source is a photo or a folder of them."""
    if CAMERA_NAMES.fullmatch(name):
        return False
    return Path(name).is_dir() or Path(name).suffix.lower() in SUFFIXES
