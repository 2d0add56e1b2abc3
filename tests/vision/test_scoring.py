"""`vigil score`, and the labels that owners type for it."""

import json
import shutil
from pathlib import Path

import pytest

from vision.cards.reader import CardReading
from vision.dice.reader import DieReading
from vision.photo_reader import Found
from vision.scoring.labels import Label, LabelsError, Thing, as_typed, read_labels
from vision.scoring.scores import Totals, judge, total

DICE = Path(__file__).parent / "renders" / "dice.jpg"
CLEAN = "photo,d6,cards\ndé.jpg,1 6,AS\n"


def labels_of(tmp_path, content):
    path = tmp_path / "labels.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_labels(path)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        "My dice\n\nPhoto; D6; Cards;\n;;;\ndé.jpg; 1, 6; as;\n",
        'photo,d6,cards,notes\r"dé.jpg","1,6",AS,"dim,\rand late"',
    ],
)
def test_labels_as_people_save_them_read_like_clean_ones(tmp_path, content):
    assert labels_of(tmp_path, content) == labels_of(tmp_path, CLEAN)


def test_faces_are_typed_as_they_are_printed(tmp_path):
    (label,) = labels_of(tmp_path, "photo,d10,d00,df\na.jpg,0 10,00 10 30,- 0 +1").photos
    assert [thing.value for thing in label.things] == ["10", "10", "10", "1", "3", "-1", "0", "1"]
    assert as_typed(Thing("d00", "10")) == "d00 00"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "has no heading"),
        ("photo,d6\n", "lists no photos"),
        ("photo,notes\na.jpg,", "nothing to score"),
        ("photo,d7\na.jpg,1", "“d7” is not a column"),
        ("photo,d6,D6\na.jpg,1,2", "two d6 columns"),
        ("Title\nphoto,d6\n\na.jpg,7", "line 4, “7” cannot go under d6"),
        ("photo,cards\na.jpg,1S", "such as AS"),
        ("photo,d6\na.jpg,1,2", "“2” is under no heading"),
        ("photo,d6\n,1", "no photo is named"),
        ("photo,d6\na.jpg,1\n./a.jpg,2", "listed again"),
        ('photo,d6\na.jpg,"1\nb.jpg,2', "check the quotes"),
        (CLEAN.encode("cp1252"), "not UTF-8"),
        (CLEAN * 100_000, "over 2 MB"),
    ],
    ids=range(13),
)
def test_a_mistake_is_named_with_its_cure(tmp_path, content, message):
    with pytest.raises(LabelsError, match=message):
        labels_of(tmp_path, content)


def test_a_wrong_count_with_no_doubt_is_silently_wrong():
    def d6(value, sure=True):
        return DieReading("d6", value, sure, 0, 0, 50)

    label = Label("a", Path("a"), (Thing("d6", "2"), Thing("d6", "2"), Thing("cards", "AS")))
    ace = [CardReading("AS", True, 0, 0)]
    readings = [[d6(2), d6(2)], [d6(2), d6(2, sure=False)], [d6(2)], [d6(2), d6(3, sure=False)]]
    totals = total([judge(label, Found(dice, ace)) for dice in readings])
    assert totals == Totals(4, exact=2, hands_free=1, silently_wrong=1, things=12, things_read=10)


@pytest.fixture
def labels_file(tmp_path):
    shutil.copy(DICE, tmp_path / "right.jpg")
    shutil.copy(DICE, tmp_path / "wrong.jpg")
    path = tmp_path / "labels.csv"
    path.write_text("photo,d6\nright.jpg,6 5 4 3 2 1\ngone.jpg,1\nwrong.jpg,1 2 3 4 5 5\n")
    return path


def test_the_command_names_each_miss_and_each_photo_left_out(vigil, labels_file):
    result = vigil("score", labels_file)
    assert "wrong.jpg: silently wrong; missed d6 5; extra d6 6" in result.stdout
    assert "50.0%  (1 of 2)" in result.stdout
    assert "gone.jpg does not exist" in result.stderr
    assert result.exit_code == 1


def test_the_same_as_json(vigil, labels_file):
    scores = json.loads(vigil("score", "--json", labels_file).stdout)
    assert scores["totals"]["things_read"] == 11
    assert [error["photo"] for error in scores["errors"]] == ["gone.jpg"]
