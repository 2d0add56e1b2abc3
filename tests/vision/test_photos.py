"""`vigil read`, on the files that people have."""

import json
import struct
import zlib
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import pytest

DICE = Path(__file__).parent / "renders" / "dice.jpg"


def read(vigil, *photos):
    result = vigil("read", "--find", "d6", "--json", *photos)
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


def turned(photo, path):
    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    photo.transpose(PIL.Image.Transpose.ROTATE_90).save(path, exif=exif)


WRITERS = {
    "dé à jouer.jpg": lambda photo, path: photo.save(path),
    "phone.JPG": turned,
    "phone.webp": turned,
    "grey.png": lambda photo, path: photo.convert("L").save(path),
    "alpha.png": lambda photo, path: photo.convert("RGBA").save(path),
    "palette.png": lambda photo, path: photo.quantize().save(path),
    "cmyk.jpg": lambda photo, path: photo.convert("CMYK").save(path),
    "deep.png": lambda photo, path: cv2.imwrite(
        str(path), np.asarray(photo).astype(np.uint16) * 257
    ),
    "deep grey.png": lambda photo, path: cv2.imwrite(
        str(path), np.asarray(photo.convert("L")).astype(np.uint16) * 257
    ),
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_kind_of_photo_reads_the_same(vigil, tmp_path, name):
    WRITERS[name](PIL.Image.open(DICE), tmp_path / name)
    status, (original, other) = read(vigil, DICE, tmp_path / name)
    assert (status, sorted(die["value"] for die in other["dice"])) == (0, [1, 2, 3, 4, 5, 6])
    places = [[(die["x"], die["y"]) for die in line["dice"]] for line in (original, other)]
    assert np.abs(np.subtract(*places)).max() < 5


def huge_png(side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n\0\0\0\r"
        + header
        + struct.pack(">I", zlib.crc32(header))
        + b"\0\0\0\0IDAT"
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (DICE.read_bytes()[:9000], "cut short"),
        (DICE.read_bytes()[:40], "cut short"),
        (b"some words", "not a JPEG, PNG or WebP"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "HEIC"),
        (huge_png(11_000), "120 megapixels"),
        (huge_png(60_000), "120 megapixels"),
        (None, "does not exist"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_named_with_its_cause_and_the_rest_are_read(vigil, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "bad.jpg").write_bytes(content)
    status, (bad, good) = read(vigil, tmp_path / "bad.jpg", DICE)
    assert (status, cause in bad["error"], len(good["dice"])) == (1, True, 6)


def test_the_table_and_the_drawings(vigil, tmp_path):
    result = vigil("read", "--draw", tmp_path / "marked", DICE, DICE)
    assert result.stdout.count("6 × d6: 1 2 3 4 5 6\n") == 2
    drawn = sorted((tmp_path / "marked").iterdir())
    assert len(drawn) == 2
    assert cv2.absdiff(cv2.imread(str(drawn[0])), cv2.imread(str(DICE))).max() > 100
