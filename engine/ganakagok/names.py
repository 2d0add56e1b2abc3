"""Suggestions for people and places, from our own syllables."""

from itertools import product

_STARTS = ("Ani", "Ke", "Siv", "Tu", "Mai", "Ilu", "Nau", "Qi", "Pa", "Uki", "Ore")
_ENDS = ("luk", "vaq", "niq", "tok", "rai", "suk", "mek")
# The tables' lengths share no factor, so walking both at once visits every pair.
PEOPLE = tuple(
    _STARTS[n % len(_STARTS)] + _ENDS[n % len(_ENDS)] for n in range(len(_STARTS) * len(_ENDS))
)
CLANS = tuple(f"{start}nakot" for start in _STARTS)
PLACES = tuple(
    f"{start}{end} {feature}"
    for end, (start, feature) in product(
        ("ven", "ruq"),
        zip(_STARTS, ("Floe", "Chasm", "Stair", "Spire", "Waste", "Maze"), strict=False),
    )
)
ADJECTIVES = ("restless", "patient", "boastful", "watchful", "stubborn", "grieving")
NOUNS = ("harpooner", "netmaker", "storyteller", "lamp-tender", "sled driver", "dreamer")
