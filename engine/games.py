"""Every game that Vigil runs, by name."""

from typing import Any

from engine.core.game import Game
from engine.ganakagok.game import GAME as GANAKAGOK
from engine.godeater.game import GAME as GODEATER
from engine.sea_worshippers.game import GAME as SEA_WORSHIPPERS

GAMES: dict[str, Game[Any]] = {game.name: game for game in (GANAKAGOK, GODEATER, SEA_WORSHIPPERS)}
