"""The typefaces that come with Vigil."""

from pathlib import Path

import font_source_sans_pro
import font_source_serif_pro

_SANS = Path(font_source_sans_pro.__file__).parent / "files"
_SERIF = Path(font_source_serif_pro.__file__).parent / "files"

FONTS = {
    "sans": _SANS / "SourceSansPro-Regular.ttf",
    "bold": _SANS / "SourceSansPro-Semibold.ttf",
    "serif": _SERIF / "SourceSerifPro-Regular.ttf",
    "title": _SERIF / "SourceSerifPro-Semibold.ttf",
}
