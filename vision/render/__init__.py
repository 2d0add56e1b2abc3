"""Draws dice as a camera would see them, for training and for the simulated mat."""
