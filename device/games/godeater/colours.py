"""Godeater's palette."""

SLAB = (22, 13, 26)
EMPTY = (44, 31, 50)
BLOOD = (158, 26, 40)
POOLS = ((240, 150, 110), (140, 214, 170), (186, 160, 250))  # one for each ability
