"""From frames to answers."""
