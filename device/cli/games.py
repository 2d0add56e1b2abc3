"""The command that lists the saved games."""

from datetime import datetime
from pathlib import Path

import click

from device.cli import options
from device.cli.data_folder import reading
from device.errors import Unplayable
from device.saves import recovery
from device.saves.store import SavedGame

# States up to these versions surely open. To ask the games themselves takes most of a second.
OWN_VERSIONS = {"ganakagok": 3, "godeater": 3, "open-table": 2, "sea-worshippers": 3}


@click.command("games")
@options.data
def games_command(data: Path) -> None:
    """List the saved games."""
    games = _with_versions(data) if recovery.exists(data) else []
    if not games:
        click.echo(f"There are no saved games in {data}.")
        return
    click.echo(f"{'No.':>4}  {'Game':16} {'Steps':>6}  {'Last played':16}  Name")
    for game, _ in games:
        played = f"{datetime.fromtimestamp(game.played):%Y-%m-%d %H:%M}"
        click.echo(f"{game.id:4}  {game.kind:16} {game.head:6}  {played}  {game.name}")
    if any(version > OWN_VERSIONS.get(game.kind, 0) for game, version in games):
        _name_the_unplayable(games)


def _with_versions(data: Path) -> list[tuple[SavedGame, int]]:
    with reading(data) as store:
        return [(game, store.step(game.id, game.head).version) for game in store.games()]


def _name_the_unplayable(games: list[tuple[SavedGame, int]]) -> None:
    from device.games.registry import load_registry
    from device.saves import states

    rulebooks = load_registry().rules
    for game, version in games:
        try:
            states.require_playable(states.rules_of(rulebooks, game.kind), version)
        except Unplayable as error:
            click.echo(f"Game {game.id} is kept, but cannot be opened. {error}", err=True)
