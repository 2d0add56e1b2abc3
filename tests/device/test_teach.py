import json

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from device.cli.main import main
from tests.support.sets import IVORY, RED, SIDE, die_of, photo


@pytest.fixture
def vigil(tmp_path):
    def run(*words):
        return CliRunner().invoke(main, [*map(str, words), "--data", str(tmp_path / "data")])

    return run


def lines_of(folder, die, value, count, seed=0):
    rng, lines = np.random.default_rng(seed), []
    for number in range(count):
        name = f"{seed} throw {number}.png"
        cv2.imwrite(str(folder / name), photo(rng, die))
        label = {"kind": "d6", "value": value, "x": SIDE / 2, "y": SIDE / 2}
        lines.append(json.dumps({"image": name, "dice": [label]}))
    return lines


def written(folder, lines, encoding="utf-8", ending="\n"):
    (folder / "dice.jsonl").write_bytes((ending.join(lines) + ending).encode(encoding))
    return folder / "dice.jsonl"


def test_read_uses_what_was_taught_until_it_is_undone(vigil, tmp_path):
    lines = lines_of(tmp_path, die_of(IVORY, emblem_for=6), 6, 4)

    def is_a_sure_six():
        output = vigil("read", "--find", "dice", "--json", tmp_path / "0 throw 3.png").stdout
        return [(die["value"], die["sure"]) for die in json.loads(output)["dice"]] == [(6, True)]

    taught = vigil("teach", written(tmp_path, ["", *lines[:3]], "utf-8-sig", "\r\n"))
    assert (taught.exit_code, taught.stderr) == (0, "")
    assert is_a_sure_six()
    assert "(6) + 2 = 8" in vigil("roll", "d6+2", "--camera", tmp_path / "0 throw 3.png").stdout
    assert "3 lessons" in vigil("teach", "--undo").stdout
    assert not is_a_sure_six()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{oops", "malformed"),
        ('{"image": "gone.jpg", "dice": []}', "gone.jpg"),
        ('{"image": "a.jpg", "error": "unreadable"}', "dice"),
        ('{"image": "a.jpg", "dice": [{"kind": "d6", "value": 7, "x": 1, "y": 1}]}', "1 to 6"),
        ('{"image": "a.jpg", "dice": [{"kind": "d7", "value": 1, "x": 1, "y": 1}]}', "d7"),
    ],
)
def test_a_bad_line_is_named_and_the_others_are_taught(vigil, tmp_path, line, cause):
    result = vigil("teach", written(tmp_path, [*lines_of(tmp_path, die_of(RED), 2, 1), line]))
    assert result.exit_code == 1
    assert result.stderr.startswith("Line 2 ")
    assert cause in result.stderr
    assert "1 × d6" in result.stdout


@pytest.mark.parametrize(("encoding", "ending"), [("utf-16", "\r\n"), ("utf-8", "\r")])
def test_the_file_may_be_saved_in_other_ways(vigil, tmp_path, encoding, ending):
    lines = lines_of(tmp_path, die_of(RED), 2, 2)
    assert "2 × d6" in vigil("teach", written(tmp_path, lines, encoding, ending)).stdout


def test_a_label_with_no_die_at_its_place_is_named(vigil, tmp_path):
    (line,) = lines_of(tmp_path, die_of(RED), 2, 1)
    result = vigil("teach", written(tmp_path, [line.replace('"x": 65.0', '"x": 900')]))
    assert result.exit_code == 1
    assert "no die was found at x 900" in result.stderr


def test_sets_are_named_compared_listed_and_forgotten(vigil, tmp_path):
    for seed, owner in enumerate(["Ann", "Bo"]):
        file = written(tmp_path, lines_of(tmp_path, die_of(RED), 2, 3, seed))
        result = vigil("teach", file, "--owner", owner)
    assert "“Bo's dice” looks like “Ann's dice”" in result.stdout
    vigil("teach", "--forget", "ann's dice", "--forget", "4")
    assert vigil("teach", "--list").stdout.startswith("“Bo's dice”, of Bo: 2 lessons\n")
    assert vigil("teach", "--forget", "99").exit_code == 1


@pytest.mark.parametrize(("stored", "typed"), [("\u00e9", "e\u0301"), ("e\u0301", "\u00e9")])
def test_a_photo_is_found_however_its_accents_are_spelt(vigil, tmp_path, stored, typed):
    (line,) = lines_of(tmp_path, die_of(RED), 2, 1)
    (tmp_path / f"d{stored}s").mkdir()
    (tmp_path / "0 throw 0.png").rename(tmp_path / f"d{stored}s" / f"caf{stored}.png")
    lines = [line.replace("0 throw 0", f"d{typed}s/caf{typed}")]
    assert "1 × d6" in vigil("teach", written(tmp_path, lines)).stdout
