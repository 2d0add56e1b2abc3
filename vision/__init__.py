"""Frames in, readings out. Knows dice and paper, but no game."""
