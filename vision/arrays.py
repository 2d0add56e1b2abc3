"""Names for the arrays that pass through this package."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

# OpenCV's stubs do not keep track of element types, so these aliases document and do not check.
Image: TypeAlias = NDArray[Any]  # height x width x 3 bytes, blue first
Canvas: TypeAlias = NDArray[Any]  # the same in float32, where 1 is white
Floats: TypeAlias = NDArray[Any]
