"""The codes by which a phone joins the table, and first the Pi's hotspot if that is up."""

from segno.helpers import make_wifi_data

from device.screen import props
from device.screen.painter import FAINT, GOLD, INK, Box, Painter
from device.table.machine import Hotspot
from device.table.picture import Picture


def draw_in_corner(paint: Painter, picture: Picture, corner: Box) -> None:
    """Draw the invitation in a narrow column, beside a scene."""
    invitation = picture.invitation
    if invitation.hotspot:
        first, second = corner.rows(2, 12)
        _small_step(paint, first, "1. Join the Wi-Fi", _wifi_code(invitation.hotspot))
        _small_step(paint, second, "2. Join the table", _table_code(picture))
    elif invitation.address:
        _table_step(paint, corner, "Phones", picture)
    else:
        _table_step(paint, corner.cut_top(270)[0], "Phones", picture)


def draw_in_strip(paint: Painter, picture: Picture, strip: Box) -> None:
    """Draw the invitation in a low, wide space, such as a short list leaves below it."""
    invitation = picture.invitation
    if invitation.hotspot:
        # A reader mixes up the corners of two codes that stand level and close.
        left, right = strip.columns(2, 50)
        first, _ = left.cut_top(strip.h * 0.72)
        _, second = right.cut_bottom(strip.h * 0.72)
        _small_step(paint, first, "1. Join the Wi-Fi", _wifi_code(invitation.hotspot))
        _small_step(paint, second, "2. Join the table", _table_code(picture))
    elif invitation.address:
        paint.plate(strip)
        code, words = strip.inset(16).cut_left(min(strip.h - 32, strip.w * 0.48), 16)
        paint.image(_table_code(picture), code)
        heading, address, letters = words.centred(words.w, 220).rows(3)
        paint.text("Phones", heading, 42, GOLD, "title")
        paint.text(invitation.address, address, 40, FAINT)
        paint.text(picture.code, letters, 80, INK, "bold")
    else:
        _table_step(paint, strip.cut_top(200)[0], "Phones", picture)


def draw_in_full(paint: Painter, picture: Picture, stage: Box) -> None:
    """Draw the invitation on the whole stage, with all that someone might have to type."""
    if hotspot := picture.invitation.hotspot:
        first, second = stage.columns(2, 20, widest=700)
        words = _step(paint, first, "1. Join the Wi-Fi", _wifi_code(hotspot))
        name, password = words.cut_top(60)
        paint.text(hotspot.name, name, 44, FAINT)
        paint.text(hotspot.password, password, 64, INK, "bold")
        _table_step(paint, second, "2. Join the table", picture)
    else:
        _table_step(paint, stage.columns(1, widest=700)[0], "Phones", picture)


def _table_step(paint: Painter, box: Box, heading: str, picture: Picture) -> None:
    invitation = picture.invitation
    if not invitation.address:
        paint.text(invitation.problem, _headed(paint, box, heading), 32, FAINT)
        return
    address, code = _step(paint, box, heading, _table_code(picture)).cut_top(60)
    paint.text(invitation.address, address, 44, FAINT)
    paint.text(picture.code, code, 80, INK, "bold")


def _step(paint: Painter, box: Box, heading: str, qr_code: bytes) -> Box:
    """Draw a heading and a QR code, and return the room for words below them."""
    rest = _headed(paint, box, heading)
    code, words = rest.cut_top(rest.h - 170, 10)
    paint.image(qr_code, code)
    return words


def _small_step(paint: Painter, box: Box, heading: str, qr_code: bytes) -> None:
    paint.plate(box)
    top, rest = box.inset(22, 10).cut_top(44, 4)
    paint.text(heading, top, 34, GOLD, "title")
    paint.image(qr_code, rest)


def _headed(paint: Painter, box: Box, heading: str) -> Box:
    """Draw a plate with a heading, and return the room below the heading."""
    paint.plate(box)
    top, rest = box.inset(22, 16).cut_top(56, 8)
    paint.text(heading, top, 42, GOLD, "title")
    return rest


def _table_code(picture: Picture) -> bytes:
    return props.qr_code(f"http://{picture.invitation.address}/#{picture.code}")


def _wifi_code(hotspot: Hotspot) -> bytes:
    return props.qr_code(make_wifi_data(hotspot.name, hotspot.password, security="WPA"))
