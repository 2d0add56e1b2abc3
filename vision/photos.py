"""Opens photographs as people's cameras and phones write them."""

import warnings
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps

from vision.arrays import Image
from vision.errors import VisionError

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")
MOST_PIXELS = 120_000_000
TOO_LARGE = f"is over {MOST_PIXELS // 1_000_000} megapixels; scale it down first"
HEIF_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
CUT_SHORT = "is cut short or damaged; copy it again from the camera"


class PhotoError(VisionError):
    def __init__(self, path: Path, problem: str) -> None:
        super().__init__(f"{path} {problem}.")


def open_photo(path: Path) -> Image:
    """The photo turned upright. Transparent parts become white."""
    try:
        with path.open("rb") as file:
            start = file.read(12)
    except FileNotFoundError:
        raise PhotoError(path, "does not exist; check the name") from None
    except IsADirectoryError:
        raise PhotoError(path, "is a folder; name the photos inside it") from None
    except OSError as error:
        raise PhotoError(path, f"cannot be opened: {error.strerror}") from error

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about size, checked here, and about odd metadata
            with PIL.Image.open(path, formats=["JPEG", "PNG", "WEBP"]) as photo:
                if photo.width * photo.height > MOST_PIXELS:
                    raise PhotoError(path, TOO_LARGE)
                PIL.ImageOps.exif_transpose(photo, in_place=True)
                return _pixels(photo)
    except PIL.Image.DecompressionBombError:
        raise PhotoError(path, TOO_LARGE) from None
    except PIL.UnidentifiedImageError:
        raise PhotoError(path, _what_it_is_instead(start)) from None
    except (OSError, SyntaxError, ValueError) as error:  # Pillow's three words for damage
        raise PhotoError(path, CUT_SHORT) from error


def _what_it_is_instead(start: bytes) -> str:
    if not start:
        return "is empty; copy it again from the camera"
    if start[4:8] == b"ftyp" and start[8:] in HEIF_BRANDS:
        return "is a HEIC photo; export it as JPEG, or set the phone's camera to Most Compatible"
    if start.startswith((b"\xff\xd8", b"\x89PNG")) or start[8:] == b"WEBP":
        return CUT_SHORT
    return "is not a JPEG, PNG or WebP image; save it as one of those"


def _pixels(photo: PIL.Image.Image) -> Image:
    if photo.mode.startswith("I"):  # 16-bit grey, which `convert` would clip and not scale
        photo = PIL.Image.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    if photo.has_transparency_data:
        paper = PIL.Image.new("RGBA", photo.size, "white")
        photo = PIL.Image.alpha_composite(paper, photo.convert("RGBA"))
    return cv2.cvtColor(np.asarray(photo.convert("RGB")), cv2.COLOR_RGB2BGR)
