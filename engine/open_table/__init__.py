"""A table for any game: dice read as a short file says, turns, and trackers."""
