"""What ONNX's own evaluator makes of the weights. After training, run this module to record it."""

import json
from pathlib import Path

import numpy as np

from vision.nets.network import WEIGHTS

RECORD = Path(__file__).parents[1] / "vision" / "renders" / "answers.json"
SHAPES = {
    "card-finder": (1, 3, 40, 56),
    "card-index": (2, 3, 48, 48),
    "dice-any-face": (2, 3, 48, 48),
    "dice-d4": (2, 3, 40, 40),
    "dice-face": (2, 3, 40, 40),
    "dice-finder": (1, 3, 40, 56),
    "dice-pips": (2, 3, 48, 48),
    "dice-pose": (2, 4, 48, 48),
}


def sampled(network, name):
    """A dozen or so of its answers to a fixed pattern."""
    pattern = np.sin(np.arange(np.prod(SHAPES[name])) ** 1.1).reshape(SHAPES[name])
    answers = np.ravel(network(pattern.astype(np.float32)))
    return [round(float(answer), 4) for answer in answers[:: len(answers) // 12 | 1]]


def reference(name):
    import onnx.reference  # only the training extra has it

    # Below opset 14 the evaluator normalises by the batch, as if it were training.
    model = onnx.version_converter.convert_version(onnx.load(WEIGHTS / f"{name}.onnx"), 15)
    evaluator = onnx.reference.ReferenceEvaluator(model)
    return lambda pictures: evaluator.run(None, {"pictures": pictures})


if __name__ == "__main__":
    RECORD.write_text(json.dumps({name: sampled(reference(name), name) for name in SHAPES}) + "\n")
