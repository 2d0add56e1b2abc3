"""Whether this is a Raspberry Pi."""

from functools import cache
from pathlib import Path

MODEL = Path("/proc/device-tree/model")


@cache
def pi_model() -> str | None:
    """Return the name of this Pi, or None on any other machine."""
    try:
        model = MODEL.read_text().strip("\0\n")
    except OSError:
        return None
    return model if model.startswith("Raspberry Pi") else None
