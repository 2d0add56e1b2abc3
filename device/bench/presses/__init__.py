"""How many presses common moments of play take. Each game's module here has a list, `ROWS`."""
