"""Reads playing cards by their corner indices."""
