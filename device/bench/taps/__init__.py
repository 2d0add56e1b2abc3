"""How many taps common moments of play take, on the real pages in Chromium."""
