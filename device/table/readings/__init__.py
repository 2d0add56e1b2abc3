"""Matches what the camera saw to what the game is waiting for. It knows no buttons or screen."""
