import os

from hypothesis import settings

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

settings.register_profile("seeded", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("seeded")
