"""All that the shared screen shows, as plain data. It is built from the room's views alone."""

from dataclasses import dataclass

from device.settings import Screen
from device.table.buttons.face import Face
from device.table.machine import Hotspot
from device.table.readings.messages import Preview
from device.table.sensing import Sensing
from device.table.table import Table
from engine.core.lists import listed
from engine.core.moment import Moment
from engine.core.view import Outlook

AMBIENT_SECONDS = 180
CAMERA_WORDS = {
    "off": "No camera",
    "still": "Waiting",
    "hand": "Hand in view",
    "tumbling": "Settling",
}


@dataclass(frozen=True)
class Time:
    seconds: int
    share_gone: float
    running: bool

    def __str__(self) -> str:
        hours, minutes, seconds = self.seconds // 3600, self.seconds // 60 % 60, self.seconds % 60
        return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@dataclass(frozen=True)
class Showing:
    kind: str
    title: str
    outlook: Outlook
    time: Time | None


@dataclass(frozen=True)
class Invitation:
    """`address` is empty when phones cannot reach the table, and `problem` then says why."""

    address: str = ""
    problem: str = ""
    hotspot: Hotspot | None = None  # the Wi-Fi that a phone must join first


@dataclass(frozen=True)
class Picture:
    games: tuple[Showing, ...]  # the one in front first
    face: Face
    news: str
    notice: str
    camera: str
    recording: bool
    footnote: str
    invitation: Invitation
    code: str
    aim: Preview | None
    ambient: bool
    preferences: Screen


def picture(table: Table, now: Moment, invitation: Invitation) -> Picture:
    sensing, face, front = table.sensing, table.console.face(), table.games.front
    games = []
    for game in table.games.open:
        outlook, time = game.match.outlook, None
        if (countdown := outlook.countdown) and table.clock.known:
            left = -int(-countdown.left(now) // 1)
            time = Time(left, round(countdown.share_gone(now), 2), countdown.running)
        games.append(Showing(game.kind, game.match.game.title, outlook, time))
    absent = table.seats.absent(front) if front else []
    idle = table.clock.uptime() - table.active_at
    return Picture(
        games=tuple(games),
        face=face,
        news=" ".join(front.match.state.news) if front else "",
        notice=table.notice or sensing.remark,
        camera=_camera_word(sensing),
        recording=sensing.status.recording,
        footnote=sensing.problem or (f"Offline: {listed(absent, 3)}" if absent else ""),
        invitation=invitation,
        code=table.seats.seating.code,
        aim=sensing.previews.get("live") if face.backdrop == "aiming" else None,
        ambient=idle > AMBIENT_SECONDS and not table.console.pages,
        preferences=table.preferences,
    )


def _camera_word(sensing: Sensing) -> str:
    activity = sensing.status.activity
    if activity in ("still", "hand") and (sensing.doubting or sensing.remark):
        return "In doubt"
    if activity in ("still", "hand") and sensing.last_reading:
        return "Read"
    return CAMERA_WORDS[activity]
