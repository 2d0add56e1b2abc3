"""The small JPEGs that the camera sends for the screen."""

import cv2
import numpy as np

from device.table.readings.messages import Preview
from vision.arrays import Floats, Image
from vision.paper.burns import PX_PER_MM
from vision.paper.layout import BLANKS

PREVIEW_SIDE = 640


def jpeg(image: Image, quality: int = 85) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def reduced(image: Image) -> Image:
    """Return the image at the size of a preview."""
    scale = PREVIEW_SIDE / max(image.shape[:2])
    return cv2.resize(image, None, None, scale, scale, cv2.INTER_AREA)


def close_up(frame: Image, window: tuple[slice, slice] | None) -> Preview:
    height, width = frame.shape[:2]
    rows, columns = window if window and frame[window].size else np.s_[0:height, 0:width]
    part = frame[rows, columns]
    shares = columns.start / width, rows.start / height, part.shape[1] / width, len(part) / height
    return Preview("dice", jpeg(reduced(part)), shares)


def diagram(burned: Floats) -> bytes:
    """A sheet's burns, drawn. A photograph might show its Heart to the room."""
    picture = np.where(burned[..., None], (30, 45, 80), (205, 225, 235)).astype(np.uint8)
    for box in BLANKS.values():
        corners = box.corners * PX_PER_MM + np.array(burned.shape[::-1]) / 2
        cv2.polylines(picture, [corners.astype(np.int32)], True, (110, 130, 140), 2)
    return jpeg(picture)
