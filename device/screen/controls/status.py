"""The header, and the line of news."""

from device.screen.controls import regions
from device.screen.controls.regions import AMBER, MARGIN
from device.screen.painter import FAINT, GOLD, INK, NIGHT, PLATE, RAISED, Box, Colour, Painter
from device.table.picture import CameraState, Picture

RECORDING_RED = (170, 30, 30)


def draw_header(paint: Painter, picture: Picture, countdown: str) -> None:
    """Draw the game's headline, any countdown that the scene lacks, and the camera's state."""
    paint.plate(Box(0, 0, paint.whole.w, regions.HEADER_HEIGHT), NIGHT, radius=0)
    line = regions.header(paint)
    headline, rest = line.cut_left(line.w * 0.42, 20)
    if picture.games:
        paint.text(picture.games[0].outlook.headline, headline, 52, INK, "title", "left")
    rest, camera = rest.cut_right(230, 20)
    if picture.camera is CameraState.IN_DOUBT:
        _sign(paint, camera, picture.camera.value, GOLD, AMBER)
    else:
        _sign(paint, camera, picture.camera.value, FAINT, RAISED)
    if picture.recording:
        rest, recording = rest.cut_right(210, 20)
        _sign(paint, recording, "Recording", INK, RECORDING_RED)
    if countdown:
        rest, clock = rest.cut_right(320, 20)
        paint.text(countdown, clock, 36, GOLD, "bold", "right")
    paint.text(picture.footnote, rest, 27, FAINT, align="right")


def draw_news(paint: Painter, picture: Picture) -> None:
    """Draw the table's notice if it has one, or else what the last step did."""
    box = regions.news(paint)
    if picture.notice:
        paint.plate(box, AMBER, radius=0)
        paint.text(picture.notice, box.inset(MARGIN, 0), 36, GOLD, "bold")
    elif picture.news and not picture.ambient:
        paint.plate(box, PLATE, radius=0)
        paint.text(picture.news, box.inset(MARGIN, 0), 36, INK, "serif")


def _sign(paint: Painter, box: Box, words: str, colour: Colour, fill: Colour) -> None:
    paint.plate(box.inset(0, 10), fill, radius=28)
    paint.text(words, box.inset(14, 12), 30, colour, "bold")
