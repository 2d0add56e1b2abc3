"""How Ganakagok looks and sounds."""
