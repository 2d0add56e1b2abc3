import json
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest

from device.simulator import props
from device.simulator.camera import FRAME, SimulatedCamera
from device.simulator.tabletop import Pose, TableDie, Tabletop, on_mat
from tests.support import answers, renders, sets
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
    return reader.read(*tray_of(dice), **asked)


def tray_of(dice):
    lying = [TableDie(Pose(f"d{len(die.solid.normals)}", die), tuple(on_mat(die))) for die in dice]
    frame = SimulatedCamera(FRAME[0]).picture(Tabletop(dict(enumerate(lying))))
    mat = locate(frame)
    rows, columns = mat.window(TRAY)
    return frame[rows, columns], mat.rig.cropped(columns.start, rows.start)


def tally(reader, sides, throws):
    exact = hands_free = silent = 0
    for seed in range(throws):
        image, values = renders.throw(seed, sides)
        dice = [die for die in reader.read(image, renders.RIG) if len(VALUES[die.kind]) == sides]
        right, sure = sorted(die.value for die in dice) == values, all(die.sure for die in dice)
        exact, hands_free = exact + right, hands_free + (right and sure)
        silent += not right and sure and len(dice) == len(values)
    print(f"d{sides}: of {throws}, {exact} exact, {hands_free} hands-free, {silent} silently wrong")
    return exact, silent


@pytest.mark.parametrize(
    ("style", "kind", "sides"),
    [
        ("pips", "d6", 6),
        ("d4", "d4", 4),
        ("d6", "d6", 6),
        ("d8", "d8", 8),
        ("d10", "d10", 10),
        ("d00", "d00", 10),
        ("d12", "d12", 12),
        ("d20", "d20", 20),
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


@pytest.mark.parametrize("drop", [-0.3, 0.22], ids=["at the tip", "at the base"])
def test_a_d4_is_read_wherever_it_is_numbered(reader, drop):
    rng = np.random.default_rng(1)
    die = props.plain_die(rng, "d4")
    die = replace(die, marking=replace(die.marking, drop=drop))
    dice = [showing(die, value, rng.uniform(0, 7)) for value in VALUES["d4"]]
    found = in_the_tray(reader, props.scattered(rng, dice, ()), kinds=KINDS)
    assert sorted((die.kind, die.value) for die in found) == [("d4", n) for n in range(1, 5)]


@pytest.mark.parametrize("pattern", ["marbled", "two-tone", "pearl"])
def test_gold_pips_on_fancy_dice(reader, pattern):
    rng = np.random.default_rng(1)
    die = props.plain_die(rng, "pips")
    finish = replace(
        die.material,
        pattern=pattern,
        body=np.array([0.6, 0.3, 0.1]),
        vein=np.array([0.9, 0.9, 0.9]),
        ink=np.array([0.25, 0.7, 0.9]),
        metallic_ink=True,
        red_faces=(),
    )
    dice = [showing(replace(die, material=finish), n, rng.uniform(0, 7)) for n in VALUES["d6"]]
    found = in_the_tray(reader, props.scattered(rng, dice, ()))
    assert sorted(die.value for die in found) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("seed", [5026, 5274, 5282, 5422, 5475])
def test_the_bottom_pips_of_clear_dice_are_never_taken_for_sure(reader, seed):
    image, values = renders.throw(seed, 6)
    dice = reader.read(image, renders.RIG)
    assert len(dice) == len(values)
    assert Counter(die.value for die in dice if die.sure) <= Counter(values)
    assert (Counter(values) - Counter(die.value for die in dice)).total() <= 1


@pytest.mark.parametrize("seed", [5024, 5056, 5267, 5287, 5397])
def test_a_blank_fate_die_in_a_mixed_handful_is_not_dropped(reader, seed):
    image, faces = renders.handful(seed)
    assert ("dF", 0) in faces
    dice = reader.read(image, renders.RIG, kinds=KINDS)
    assert sorted((die.kind, die.value) for die in dice) == faces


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


@pytest.mark.parametrize("style", ["pips", "d6", "d20"])
def test_a_die_that_fills_the_picture_is_one_die(reader, style):
    image = sets.photo(np.random.default_rng(1), sets.die_of(sets.IVORY, style), 4)
    close = cv2.resize(image[25:-25, 25:-25], (900, 900), interpolation=cv2.INTER_CUBIC)
    kind = "d6" if style == "pips" else style
    assert [(die.kind, die.value) for die in reader.read(close, kinds=KINDS)] == [(kind, 4)]


def test_a_die_with_no_legible_marks_is_a_doubt_and_not_an_absence(reader):
    die = props.plain_die(np.random.default_rng(1), "d12")
    scrawled = replace(die, marking=replace(die.marking, texts=["#"] * 12))
    assert [die.sure for die in in_the_tray(reader, [scrawled], kinds=KINDS)] == [False]


def test_fate_dice_are_read_and_are_no_sure_d6(reader):
    rng = np.random.default_rng(1)
    dice = [showing(props.plain_die(rng, "dF"), value, value + 1) for value in VALUES["dF"]]
    tray = tray_of(props.scattered(rng, dice, ()))
    found = sorted((die.kind, die.value) for die in reader.read(*tray, kinds=KINDS))
    assert found == [("dF", -1), ("dF", 0), ("dF", 1)]
    assert [die for die in reader.read(*tray) if die.sure] == []


def test_a_square_black_tray_with_one_die_is_not_a_die_itself(reader):
    table = np.full((900, 1200, 3), (120, 160, 200), np.uint8)
    cv2.rectangle(table, (420, 270), (780, 630), (20, 20, 20), -1)
    cv2.rectangle(table, (570, 420), (630, 480), (240, 240, 240), -1)
    for step in (-16, 0, 16):
        cv2.circle(table, (600 + step, 450 + step), 6, (15, 15, 15), -1, cv2.LINE_AA)
    assert [die.value for die in reader.read(cv2.GaussianBlur(table, (0, 0), 1))] == [3]


@pytest.mark.parametrize(("across", "sure"), [(12, False), (20, True)])
def test_a_die_as_small_as_two_specks_of_dust_is_asked_about(reader, across, sure):
    tray, _ = tray_of([showing(props.plain_die(np.random.default_rng(2), "pips"), 2, 0)])
    scale = across / reader.read(tray)[0].size
    (die,) = reader.read(cv2.resize(tray, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
    assert (die.value, die.sure) == (2, sure)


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


@pytest.mark.parametrize("seed", [17, 33])
def test_a_faint_d4_on_a_busy_floor_is_not_dropped(reader, seed):
    image, faces = renders.handful(seed)
    assert len(reader.read(image, renders.RIG, kinds=KINDS)) == len(faces)


def test_the_weights_are_small():
    assert 0 < sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 20_000_000


@pytest.mark.parametrize("name", sorted(path.stem for path in WEIGHTS.iterdir()))
def test_every_machine_gives_the_recorded_answers(name):
    recorded = json.loads(answers.RECORD.read_text())[name]
    slack = 0.3 if name == "die" else 2e-3  # processors round int8 differently
    assert answers.sampled(Network(name), name) == pytest.approx(recorded, abs=slack)


@pytest.mark.soak
@pytest.mark.parametrize("sides", [6, 10])
def test_a_thousand_throws(reader, sides):
    exact, silent = tally(reader, sides, 1000)
    assert exact >= 990
    assert silent <= 1


@pytest.fixture(scope="module")
def handfuls(reader):
    """Of a thousand of every kind, how many are exact, and how many silently wrong."""
    exact = hands_free = silent = 0
    for seed in range(1000):
        image, faces = renders.handful(seed)
        dice = reader.read(image, renders.RIG, kinds=KINDS)
        all_sure = all(die.sure for die in dice)
        if sorted((die.kind, die.value) for die in dice) == faces:
            exact += 1
            if all_sure:
                hands_free += 1
        elif all_sure:
            silent += 1
    print(f"of 1000, {exact} exact, {hands_free} hands-free, {silent} silently wrong")
    return exact, silent


@pytest.mark.soak
def test_a_thousand_handfuls_stay_above_their_floor(handfuls):
    exact, silent = handfuls
    assert exact >= 947  # 950 and 3 on one processor; others round int8 differently
    assert silent <= 4


@pytest.mark.soak
@pytest.mark.xfail(strict=True, reason="the target is missed: see docs/reading.md")
def test_a_thousand_handfuls_meet_their_target(handfuls):
    exact, silent = handfuls
    assert exact >= 970
    assert silent <= 2
