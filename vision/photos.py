"""Opens photographs as people's cameras and phones write them."""

import io
import math
import warnings
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

import cv2
import numpy as np
import pi_heif
import PIL.ExifTags
import PIL.Image

from vision.arrays import Image
from vision.errors import VisionError

pi_heif.register_heif_opener()

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif")
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")
MOST_PIXELS = 120_000_000
# Halving a photo of more than this still leaves twice the pixels of the table's own camera.
ENOUGH_PIXELS = 26_000_000
LONGEST_SIDE = 65_500  # as for a JPEG. Each row takes memory of its own
MOST_BYTES = 430_000_000  # to decode a photo and reduce it. A 48-megapixel HEIC just fits
STRIP_PIXELS = 1_000_000
FLIPS = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}  # from Exif's orientation to OpenCV's axis
HEIF_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
TOO_LARGE = f"is over {MOST_PIXELS // 1_000_000} megapixels; scale it down first"
TOO_LONG = f"is over {LONGEST_SIDE:,} pixels long; scale it down first"
TOO_HEAVY = "would take too much memory to open; scale it down, or save it as an ordinary JPEG"
NO_MEMORY = "needs more memory than is free; scale it down, or save it as JPEG"
DAMAGED_OR_NO_MEMORY = (
    "is cut short or damaged, or needs more memory than is free; copy it again, or scale it down"
)
CUT_SHORT = "is cut short or damaged; copy it again from the camera"


class PhotoError(VisionError):
    """A photo cannot be opened. The message names the file, the cause and the cure."""

    def __init__(self, path: Path | str, problem: str) -> None:
        super().__init__(f"{path} {problem}.")


@dataclass(frozen=True)
class ReducedPhoto:
    """An upright photo, with `shrink` times fewer pixels along each side than its file holds."""

    image: Image
    shrink: int

    def in_full(self, position: float) -> float:
        """Return where an x or a y of `image` lies in the photo at its full size."""
        return round((position + 0.5) * self.shrink - 0.5, 1)


def open_photo(path: Path) -> Image:
    """Return the photo at its full size, turned upright. Transparent parts become white."""
    return open_reduced(path, MOST_PIXELS, most_bytes=math.inf).image


def as_stored(path: Path) -> Path:
    """Return the path as the disk spells it. A Mac may store é as an e and an accent."""
    with suppress(OSError):
        if not path.exists() and path.name:
            folder = as_stored(path.parent)
            spellings = (folder / normalize(form, path.name) for form in ("NFC", "NFD"))
            return next(filter(Path.exists, spellings), path)
    return path


def open_reduced(
    path: Path, most_pixels: int = ENOUGH_PIXELS, most_bytes: float = MOST_BYTES
) -> ReducedPhoto:
    """Like `open_photo`, but halve the photo until it has at most `most_pixels`.

    One that would take more than `most_bytes` of memory is refused before it is decoded.
    """
    path = as_stored(path)
    try:
        with path.open("rb") as file:
            start = file.read(12)
    except FileNotFoundError:
        raise PhotoError(path, "does not exist; check the name") from None
    except IsADirectoryError:
        raise PhotoError(path, "is a folder; name the photos inside it") from None
    except OSError as error:
        raise PhotoError(path, f"cannot be opened: {error.strerror}") from error
    return _opened(path, path, start, most_pixels, most_bytes)


def open_upload(content: bytes, most_pixels: int) -> Image:
    """Like `open_reduced`, for a photo that must never touch the disk."""
    return _opened(io.BytesIO(content), "That file", content[:12], most_pixels, MOST_BYTES).image


def _opened(
    source: Path | io.BytesIO, path: Path | str, start: bytes, most_pixels: int, most_bytes: float
) -> ReducedPhoto:
    """`path` names the source in a message, and `start` is its first twelve bytes."""
    damage = CUT_SHORT
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about size, checked here, and about odd metadata
            with PIL.Image.open(source, formats=FORMATS) as photo:
                if photo.width * photo.height > MOST_PIXELS:
                    raise PhotoError(path, TOO_LARGE)
                if max(photo.size) > LONGEST_SIDE:
                    raise PhotoError(path, TOO_LONG)
                shrink = _shrink(photo, most_pixels)
                if _bytes_needed(photo, shrink) > most_bytes:
                    raise PhotoError(path, TOO_HEAVY)
                if photo.width * photo.height > ENOUGH_PIXELS:
                    damage = DAMAGED_OR_NO_MEMORY  # the decoders report both in the same way
                return ReducedPhoto(_decoded(photo, shrink), shrink)
    except PIL.Image.DecompressionBombError:
        raise PhotoError(path, TOO_LARGE) from None
    except PIL.UnidentifiedImageError:
        raise PhotoError(path, _what_it_is_instead(start)) from None
    except MemoryError:
        raise PhotoError(path, NO_MEMORY) from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        raise PhotoError(path, damage) from error


def _what_it_is_instead(start: bytes) -> str:
    if not start:
        return "is empty; copy it again from the camera"
    if start[4:8] == b"ftyp" and start[8:] in HEIF_BRANDS:
        return CUT_SHORT
    if start.startswith((b"\xff\xd8", b"\x89PNG")) or start[8:] == b"WEBP":
        return CUT_SHORT
    return "is not a JPEG, PNG, WebP or HEIC image; save it as one of those"


def _shrink(photo: PIL.Image.Image, most_pixels: int) -> int:
    shrink = 1
    while photo.width * photo.height > most_pixels * shrink**2:
        shrink *= 2
    return shrink


def _bytes_needed(photo: PIL.Image.Image, shrink: int) -> float:
    """Return the most memory that decoding and reducing will hold at once."""
    decoded = 1 if photo.mode in ("1", "L", "P") else 4
    if photo.format in ("JPEG", "MPO"):
        # It is decoded straight to a smaller size, but a progressive one keeps every coefficient.
        coefficients = 2 * len(photo.getbands()) if photo.info.get("progressive") else 0
        each_pixel = coefficients + decoded / shrink**2
    elif photo.format == "PNG":
        copies = 3 if getattr(photo, "is_animated", False) else 1
        each_pixel = decoded * (copies + 0.1)  # a tenth to spare, which Debian's libraries need
    else:  # these decoders keep copies of their own
        each_pixel = 16 if photo.format == "WEBP" else 8
    return photo.width * photo.height * (each_pixel + 3 / shrink**2)


def _decoded(photo: PIL.Image.Image, shrink: int) -> Image:
    """Work a strip at a time, so that the decoded photo is the only large thing in memory."""
    width, height = photo.size
    photo.draft(None, (max(width // shrink, 1), max(height // shrink, 1)))  # only a JPEG heeds it
    shrink //= round(max(width, height) / max(photo.size))
    photo.load()
    width, height = photo.size
    image: Image = np.empty((math.ceil(height / shrink), math.ceil(width / shrink), 3), np.uint8)
    rows = shrink * math.ceil(STRIP_PIXELS / width / shrink)
    for top in range(0, height, rows):
        strip = _as_rgb(photo.crop((0, top, width, min(top + rows, height)))).reduce(shrink)
        image[top // shrink :][: strip.height] = cv2.cvtColor(np.asarray(strip), cv2.COLOR_RGB2BGR)
    orientation = photo.getexif().get(PIL.ExifTags.Base.Orientation)
    photo.close()
    if orientation in (5, 6, 7, 8):
        image = cv2.transpose(image)
    return cv2.flip(image, FLIPS[orientation], image) if orientation in FLIPS else image


def _as_rgb(photo: PIL.Image.Image) -> PIL.Image.Image:
    if photo.mode.startswith("I"):  # 16-bit grey, which `convert` would clip and not scale
        photo = PIL.Image.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    if photo.has_transparency_data:
        paper = PIL.Image.new("RGBA", photo.size, "white")
        photo = PIL.Image.alpha_composite(paper, photo.convert("RGBA"))
    return photo.convert("RGB")
