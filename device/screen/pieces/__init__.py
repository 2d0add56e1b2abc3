"""Draws the typed pieces of any game's view."""
