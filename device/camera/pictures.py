"""The small JPEGs that go with a reading."""

import cv2
import numpy as np

from device.camera.messages import Preview
from vision.arrays import Floats, Image
from vision.nets.crops import cut
from vision.paper.burns import PX_PER_MM
from vision.paper.layout import BLANKS

CLOSE_UP_WIDTH = 640
ENLARGED_SIDE = 300


def jpeg(image: Image, quality: int = 85) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def enlarged(image: Image, x: float, y: float, span: float) -> bytes:
    return jpeg(cut(image, np.array([x, y]), span, 0, ENLARGED_SIDE))


def close_up(frame: Image, window: tuple[slice, slice] | None) -> Preview:
    height, width = frame.shape[:2]
    rows, columns = window if window and frame[window].size else np.s_[0:height, 0:width]
    part = frame[rows, columns]
    scale = CLOSE_UP_WIDTH / max(part.shape[:2])
    picture = jpeg(cv2.resize(part, None, None, scale, scale, cv2.INTER_AREA))
    shares = columns.start / width, rows.start / height, part.shape[1] / width, len(part) / height
    return Preview("dice", picture, shares)


def diagram(burned: Floats) -> bytes:
    """A sheet's burns, drawn. A photograph might show its Heart to the room."""
    picture = np.where(burned[..., None], (30, 45, 80), (205, 225, 235)).astype(np.uint8)
    for box in BLANKS.values():
        corners = box.corners * PX_PER_MM + np.array(burned.shape[::-1]) / 2
        cv2.polylines(picture, [corners.astype(np.int32)], True, (110, 130, 140), 2)
    return jpeg(picture)
