"""The mat and the character sheet: their geometry, and finding them in a picture."""
