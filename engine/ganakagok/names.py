"""Suggested names, so that nobody has to spell. All of them can be changed later."""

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
# A vision, a hope and a fear for each ready-made character.
BELIEFS = (
    ("The seals have gone", "New hunting grounds", "An empty larder"),
    ("A star went out", "To be listened to", "That the clans will part"),
    ("The old songs foretell it", "To be remembered", "That it is our fault"),
    ("The ice drips", "Warmth for the children", "Drowning"),
    ("The dogs howl eastward", "To see past the sea", "Losing the way home"),
    ("A dream of fire", "To meet the dead again", "That the Stars never cared"),
)
TIE_LABELS = ("kin", "friend", "rival", "wife", "husband", "child", "parent", "teacher", "debtor")
SITUATIONS = ("A hunger", "A quarrel", "An omen", "A stranger", "A sickness", "Cracking ice")

_THINGS = ("harpoon", "knife", "sled", "lamp", "kayak", "rope", "parka", "drum", "net")
_SUBJECTS = ("First Seal", "Long Night", "Lost Star", "Ice Stair", "Old Bear", "Two Sisters")
# For each kind of Gift and Burden but Love and Mana.
TRAITS = {
    "Goods": tuple(f"{sort} {thing}" for sort in ("Old", "Fine", "Lucky") for thing in _THINGS),
    "Lore": tuple(
        f"{form} of the {subject}"
        for form in ("Song", "Tale", "Riddle", "Dance", "Lament")
        for subject in _SUBJECTS
    ),
    "Scars": ("A bad leg", "Frostbitten hands", "A clouded eye", "A lasting cough"),
    "Hate": ("A rival", "An old feud", "A jealous cousin", "A spurned friend"),
    "Fear": ("Open water", "The mountain", "Being left behind", "The grey horizon"),
    "Sins": ("A broken oath", "Hoarded meat", "A lie to the elders", "An unburied friend"),
}
