import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from device.simulator import props
from device.simulator.camera import FRAME, SimulatedCamera
from device.simulator.tabletop import Pose, TableDie, Tabletop, on_mat
from tests.support import answers, renders
from vision.dice.kinds import KINDS, VALUES
from vision.dice.reader import DiceReader
from vision.nets.network import WEIGHTS, Network
from vision.paper.layout import TRAY
from vision.paper.mat import locate
from vision.render.assortment import showing


@pytest.fixture(scope="module")
def reader():
    return DiceReader()


def in_the_tray(reader, dice, **asked):
    lying = [TableDie(Pose(f"d{len(die.solid.normals)}", die), tuple(on_mat(die))) for die in dice]
    frame = SimulatedCamera(FRAME[0]).picture(Tabletop(dict(enumerate(lying))))
    mat = locate(frame)
    rows, columns = mat.window(TRAY)
    return reader.read(frame[rows, columns], mat.rig.cropped(columns.start, rows.start), **asked)


def tally(reader, sides, throws):
    exact = hands_free = silent = 0
    for seed in range(throws):
        image, values = renders.throw(seed, sides)
        dice = [die for die in reader.read(image, renders.RIG) if die.sides == sides]
        right, sure = sorted(die.value for die in dice) == values, all(die.sure for die in dice)
        exact, hands_free = exact + right, hands_free + (right and sure)
        silent += not right and sure and len(dice) == len(values)
    print(f"d{sides}: of {throws}, {exact} exact, {hands_free} hands-free, {silent} silently wrong")
    return exact, silent


@pytest.mark.parametrize(
    ("style", "kind", "sides"),
    [
        ("pips", "d6", 6),
        ("d6", "d6", 6),
        ("d8", "d8", 8),
        ("d10", "d10", 10),
        ("d00", "d00", 10),
        ("d12", "d12", 12),
    ],
)
def test_every_face_of_every_kind(reader, style, kind, sides):
    rng = np.random.default_rng(1)
    dice = [
        showing(props.plain_die(rng, style), value, rng.uniform(0, 7))
        for value in range(1, sides + 1)
    ]
    found = in_the_tray(reader, props.scattered(rng, dice, ()), kinds=KINDS)
    assert sorted((die.kind, die.value) for die in found) == [
        (kind, n) for n in range(1, sides + 1)
    ]


@pytest.mark.parametrize("kind", ["d4", "d20"])
def test_the_smallest_numerals_are_read_or_asked_about(reader, kind):
    rng = np.random.default_rng(1)
    dice = [showing(props.plain_die(rng, kind), n, rng.uniform(0, 7)) for n in VALUES[kind]]
    dice = props.scattered(rng, dice, ())
    found = in_the_tray(reader, dice, kinds=KINDS)
    assert [die.kind for die in found] == [kind] * len(dice)
    assert Counter(die.value for die in found if die.sure) <= Counter(VALUES[kind])


@pytest.mark.parametrize(("style", "value"), [("d10", 2), ("d10", 5), ("d6", 2), ("d12", 2)])
def test_a_mirrored_numeral_is_never_sure(reader, style, value):
    die = showing(props.plain_die(np.random.default_rng(1), style), value, 1)
    frame = SimulatedCamera(FRAME[0]).picture(
        Tabletop({0: TableDie(Pose(style, die), tuple(TRAY.centre))})
    )
    mirrored = frame[locate(frame).window(TRAY)][:, ::-1].copy()
    (found,) = reader.read(mirrored, kinds=KINDS)
    assert found.mirrored
    assert not found.sure


def test_thirty_dice_packed_in_rows(reader):
    rng = np.random.default_rng(2)
    values = rng.integers(1, 7, (6, 5))
    dice = [
        replace(
            showing(props.plain_die(rng, "pips"), value, 0), x=16.3 * column - 40, y=16.3 * row - 30
        )
        for (column, row), value in np.ndenumerate(values)
    ]
    assert sorted(die.value for die in in_the_tray(reader, dice)) == sorted(values.flat)


def test_other_polyhedrals_are_not_the_dice_asked_for(reader):
    rng = np.random.default_rng(3)
    dice = [props.plain_die(rng, style) for style in ("d4", "d8", "d12", "d20") * 2]
    assert [die for die in in_the_tray(reader, props.scattered(rng, dice, ())) if die.sure] == []


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 17), (200, 300)])
def test_odd_and_empty_pictures_hold_no_dice(reader, shape):
    assert reader.read(np.full((*shape, 3), 120, np.uint8)) == []


def test_the_weights_are_small():
    assert 0 < sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 20_000_000


@pytest.mark.parametrize("name", sorted(path.stem for path in WEIGHTS.iterdir()))
def test_every_opencv_gives_the_reference_answers(name):
    recorded = json.loads(answers.RECORD.read_text())[name]
    assert answers.sampled(Network(name), name) == pytest.approx(recorded, abs=2e-3)


@pytest.mark.soak
@pytest.mark.parametrize("sides", [6, 10])
def test_a_thousand_throws(reader, sides):
    exact, silent = tally(reader, sides, 1000)
    assert exact >= 990
    assert silent <= 1
