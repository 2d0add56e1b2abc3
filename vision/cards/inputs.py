"""What the index network is shown and what it answers. Training and reading share this."""

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "SHDC"

# A corner; a joker's; one face-down card, or a fan; a whole card, on top or not; none of these.
KINDS = ("index", "joker", "back", "backs", "on top", "covered", "nothing")
INDEX, JOKER, BACK, BACKS, ON_TOP, COVERED, NOTHING = range(len(KINDS))

# The kind, rank and suit; then its offset in x and y, its log size, the sine and cosine of its
# heading, and the way to the middle of its card in x and y.
ANSWERS = (len(KINDS), len(RANKS), len(SUITS), 7)

# An index's size is its height, rank and suit together. A back's size is 1.15 of its width.
SIDE, SPAN = 48, 1.7
BACK_SHARE = 1.15
WHOLE_SPAN = 1.3  # of the distance between opposite indices
REACH = 4  # the way to the middle is answered in this many sizes
