"""`vigil watch`, on a clip that the simulator films."""

import json

import cv2
import pytest
from click.testing import CliRunner

from device.cli import tracker_events
from device.cli.main import main
from device.simulator.mat import SimulatedMat
from vision.tracking import events

RATE = 15
PLACE = events.Place(1, 2, 3, 4)
DIE = events.Die(7, "d6", 3, False, PLACE, 16, 45, trouble="cocked")
CARD = events.Card(8, "10H", True, PLACE, "risk")


def watch(*arguments):
    return CliRunner().invoke(main, ["watch", *map(str, arguments)])


@pytest.fixture(scope="module")
def filmed(tmp_path_factory):
    """Return a folder with a clip of one throw and a photo of its end, and when it stops."""
    folder = tmp_path_factory.mktemp("filmed")
    mat = SimulatedMat(seed=3, width=1920, rate=RATE)
    mat.pause(0.2)
    stops_at = mat.throw("d6", [2, 5])
    mat.pause(0.5)
    clip = cv2.VideoWriter(
        str(folder / "clip.avi"), cv2.VideoWriter.fourcc(*"MJPG"), RATE, (1920, 1080)
    )
    while mat.busy:
        picture = mat.capture().frame.full()
        clip.write(picture)
    clip.release()
    cv2.imwrite(str(folder / "photo.jpg"), picture)
    return folder, stops_at


def test_a_throw_in_a_video_is_one_line_of_json(filmed):
    folder, stops_at = filmed
    result = watch("--camera", folder / "clip.avi", "--json")
    told = [json.loads(line) for line in result.stdout.splitlines()]
    (throw,) = [event for event in told if event["event"] == "throw"]
    assert throw["sure"] is True
    assert sorted((die["kind"], die["value"]) for die in throw["dice"]) == [("d6", 2), ("d6", 5)]
    assert throw["at"] == pytest.approx(stops_at, abs=0.35)


def test_each_photo_of_a_folder_is_told_once(filmed):
    (line,) = watch("--camera", filmed[0]).stdout.splitlines()
    assert line.endswith(("On the table: d6 2, d6 5", "On the table: d6 5, d6 2"))


@pytest.mark.parametrize(
    ("camera", "cause"),
    [("missing.mp4", "no camera or file"), ("none", "nothing to watch"), (__file__, "not a video")],
)
def test_what_cannot_be_watched_is_named(camera, cause):
    result = watch("--camera", camera)
    assert result.exit_code == 1
    assert cause in result.output


@pytest.mark.parametrize(
    ("event", "name", "words"),
    [
        (events.Throw(1, (DIE,), False, 1, sides=("top",)), "throw", "Thrown, in doubt: d6 3?"),
        (events.DiePlaced(1, DIE), "placed", "Put down: d6 3? (cocked)"),
        (events.DieTurned(1, DIE, 2), "turned", "Turned from 2: d6 3?"),
        (events.DieMoved(1, DIE), "moved", "Moved: d6"),
        (events.DieRemoved(1, DIE), "removed", "Taken away: d6"),
        (events.CardLaid(1, CARD), "card", "Laid: 10H in risk"),
        (events.CardMoved(1, CARD, "show"), "card-moved", "Moved: 10H in risk"),
        (events.CardRemoved(1, CARD), "card-removed", "Taken away: 10H"),
        (events.Blocked(1, "covered", "tray", PLACE), "blocked", "Held up: something is in"),
        (events.Cleared(1), "cleared", "No longer"),
    ],
)
def test_every_event_has_json_and_words(event, name, words):
    assert json.loads(json.dumps(tracker_events.as_json(event)))["event"] == name
    assert tracker_events.in_words(event).startswith(words)
