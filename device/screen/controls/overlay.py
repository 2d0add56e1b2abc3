"""All that lies over the scene, when the controls are up and when they have receded."""

from device.screen import joining, paging
from device.screen.box import Box
from device.screen.colours import GOLD, NIGHT, PLATE
from device.screen.controls import asides, bars, regions, status
from device.screen.controls.dock import draw_dock
from device.screen.controls.keys import draw_keys
from device.screen.controls.page import draw_page
from device.screen.paging import Paragraph
from device.screen.stage import Stage
from device.table.buttons.face import Cell
from device.table.view.picture import Picture

INVITATION_WIDTH = 340


def covers_scene(picture: Picture) -> bool:
    """Return whether a page or a photo has taken the scene's room."""
    face = picture.face
    return face.is_page or _shows_photo(picture) or face.middle in ("aiming", "joining", "bars")


def scene_room(stage: Stage, picture: Picture) -> Box:
    """Return the room that the scene has."""
    room = regions.resting_room(stage) if picture.resting else regions.divided(stage.whole).room
    return _less_invitation(room) if _inviting(picture) else room


def draw_controls(
    stage: Stage, picture: Picture, countdown: str, in_scene: frozenset[Cell]
) -> None:
    """Draw the controls. `in_scene` holds the entries that the scene itself shows."""
    header, room, news, dock, keys = regions.divided(stage.whole)
    _darken(stage, header, news)
    _middle(stage, picture, room)
    status.draw_header(stage, header, picture, countdown)
    if taken := asides.draw_asides(stage, news.joined(dock).cut_top(8)[1], picture):
        news, dock = (box.cut_right(taken, 28)[0] for box in (news, dock))
    status.draw_news(stage, news, picture)
    draw_dock(stage, dock, picture.face, in_scene)
    draw_keys(stage, keys, picture.face)


def draw_at_rest(stage: Stage, picture: Picture, countdown: str) -> None:
    """Draw what stays when the controls have receded."""
    status.draw_at_rest(stage, picture, countdown)
    if _inviting(picture):
        _invite(stage, picture)


def _darken(stage: Stage, header: Box, news: Box) -> None:
    """Dim the world behind the header, and hide it from the news down, to carry their words."""
    width = stage.whole.w
    stage.place(None, Box(0, 0, width, header.h - 8), 0.8, NIGHT)
    stage.shade(Box(0, header.h - 8, width, 24), NIGHT, 0.8, from_top=True)
    stage.shade(Box(0, news.y - 14, width, 22), NIGHT)
    # With no GPU, blending so large a part would take half of the time to show a press.
    stage.place(None, stage.whole.cut_top(news.y + 8)[1], tint=NIGHT)


def _middle(stage: Stage, picture: Picture, room: Box) -> None:
    face = picture.face
    if face.is_page:
        draw_page(stage, _less_invitation(room) if _inviting(picture) else room, face)
    elif face.picture and _shows_photo(picture):
        photo = stage.image_box(face.picture, room.inset(12))
        stage.plate(photo.inset(-10), GOLD)
        stage.image(face.picture, photo)
    elif face.middle == "aiming":
        _aiming(stage, picture, room)
    elif face.middle == "joining":
        joining.draw_in_full(stage, picture, room)
    elif face.middle == "bars":
        bars.draw(stage, room, face.bars)
    if _inviting(picture) and (face.is_page or not covers_scene(picture)):
        _invite(stage, picture)


def _shows_photo(picture: Picture) -> bool:
    return bool(picture.face.picture) and not asides.shows_doubt(picture)


def _inviting(picture: Picture) -> bool:
    """Whether people are likely to be joining by phone now, or to want the chronicle."""
    if picture.resting and not picture.invitation.address:
        return False
    if not picture.games:
        return True
    return picture.games[0].outlook.gathering or joining.offers_chronicle(picture)


def _less_invitation(room: Box) -> Box:
    return room.cut_right(INVITATION_WIDTH, 16)[0]


def _invite(stage: Stage, picture: Picture) -> None:
    _, corner = regions.divided(stage.whole).room.cut_right(INVITATION_WIDTH)
    joining.draw_in_corner(stage, picture, corner.cut_bottom(14)[0])


def _aiming(stage: Stage, picture: Picture, room: Box) -> None:
    view, notes = room.cut_left(room.w * 0.62, 20)
    stage.plate(view, NIGHT)
    stage.plate(notes, PLATE)
    if picture.aim:
        stage.image(picture.aim.jpeg, view.inset(8), moving=True)
        paging.write(stage, map(Paragraph, picture.aim.advice), notes.inset(28), size=40)
