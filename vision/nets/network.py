"""Runs the committed networks through OpenCV."""

from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Floats

WEIGHTS = Path(__file__).parent / "weights"


class Network:
    """Not safe to share between threads."""

    def __init__(self, name: str, folder: Path = WEIGHTS) -> None:
        self._net = cv2.dnn.readNetFromONNX(np.fromfile(folder / f"{name}.onnx", np.uint8))

    def __call__(self, pictures: Floats) -> Floats:
        self._net.setInput(np.ascontiguousarray(pictures))
        return np.array(self._net.forward())


def log_chances(logits: Floats) -> Floats:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True)))
