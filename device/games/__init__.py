"""One folder for each game’s looks, and the registry."""
