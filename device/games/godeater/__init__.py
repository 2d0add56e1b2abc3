"""How Godeater looks and sounds."""
