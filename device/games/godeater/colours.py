"""Godeater's palette."""

from device.games.public import Colour

DUSK: Colour = (10, 5, 14)
BONE: Colour = (226, 208, 184)
ASH: Colour = (206, 194, 204)
EMPTY: Colour = (58, 42, 62)
BLOOD: Colour = (150, 10, 26)
WOUND: Colour = (255, 58, 44)
EMBER: Colour = (255, 132, 58)
LAMP: Colour = (255, 200, 116)
SPIRIT: Colour = (150, 214, 255)
POOLS = ((250, 166, 122), (140, 220, 174), (196, 174, 255))  # one for each ability
