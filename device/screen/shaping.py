"""Text whose letters join or run from right to left, which pygame's own fonts cannot set."""

import math
import re

import PIL.features
import PIL.Image
import PIL.ImageDraw
import PIL.ImageFont
import pygame

CAN_SHAPE = PIL.features.check("raqm")  # only where the system has libfribidi
DIRECTION = "ltr" if CAN_SHAPE else None  # of the sentence around a name
RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff]+( [\u0590-\u06ff]+)*")


class ShapingFont:
    """As much of `pygame.font.Font` as lettering needs."""

    def __init__(self, path: str, px: int) -> None:
        self._font = PIL.ImageFont.truetype(path, px)

    def get_ascent(self) -> int:
        return self._font.getmetrics()[0]

    def size(self, text: str) -> tuple[int, int]:
        width = self._font.getlength(text, direction=DIRECTION)
        return math.ceil(width), sum(self._font.getmetrics())

    def render(self, text: str, _antialias: bool, colour: tuple[int, int, int]) -> pygame.Surface:
        if not CAN_SHAPE:
            text = RIGHT_TO_LEFT.sub(lambda match: match[0][::-1], text)
        picture = PIL.Image.new("RGBA", self.size(text), (*colour, 0))
        PIL.ImageDraw.Draw(picture).text((0, 0), text, colour, self._font, direction=DIRECTION)
        return pygame.image.frombuffer(picture.tobytes(), picture.size, "RGBA")
