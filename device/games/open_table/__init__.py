"""The open table’s looks, and the game files that it offers."""
