"""Compiles the tracer, and calls it."""

import ctypes
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from torch import Tensor

from vision.arrays import Floats
from vision.training.scenes.camera import blurred
from vision.training.scenes.tracer.layout import Layout, packed, packed_solids

COMPILER = "g++"
# Not -ffast-math, which would change how the whole process rounds once the library is loaded.
FLAGS = ("-O2", "-march=native", "-fno-math-errno", "-fno-trapping-math", "-ffinite-math-only")
INK_BLURS = (0.9, 2.2, 3.5)  # as `Texel` in layout.h has them


def traced(layouts: Sequence[Layout], floors: Floats, side: int) -> tuple[Tensor, Tensor]:
    """Return the linear light of each scene, and which body each pixel shows (or -1)."""
    settings, bodies, tiles = map(torch.from_numpy, packed(layouts))
    ink = tiles[None] / 255
    texels = torch.stack([ink, *(blurred(ink, sigma) for sigma in INK_BLURS)], dim=-1)
    light = torch.empty(len(layouts), side, side, 3)
    owners = torch.empty(len(layouts), side, side, dtype=torch.int8)
    given = (settings, bodies, torch.from_numpy(packed_solids()), texels, torch.from_numpy(floors))
    arrays = [array.contiguous() for array in (*given, light, owners)]
    _library().trace(len(layouts), side, *(ctypes.c_void_p(array.data_ptr()) for array in arrays))
    return light.permute(0, 3, 1, 2), owners


@cache
def _library() -> ctypes.CDLL:
    """Compile it afresh in each process. That takes seconds, and can never be stale."""
    source = Path(__file__).with_name("trace.cpp")
    with TemporaryDirectory() as folder:
        library = Path(folder) / "tracer.so"
        subprocess.run([COMPILER, *FLAGS, "-shared", "-fPIC", source, "-o", library], check=True)
        return ctypes.CDLL(str(library))
