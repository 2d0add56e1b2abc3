import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

import click

from device.cli import options
from device.errors import DeviceError
from device.saves import exchange
from device.saves.store import FILE, SavedGame, Store


@click.command("games")
@options.data
def games_command(data: Path) -> None:
    """List the saved games."""
    with _store(data) as store:
        games = store.games() if store else []
    if not games:
        click.echo(f"There are no saved games in {data}.")
        return
    click.echo(f"{'No.':>4}  {'Game':16} {'Steps':>6}  {'Last played':16}  Name")
    for game in games:
        played = f"{datetime.fromtimestamp(game.played):%Y-%m-%d %H:%M}"
        click.echo(f"{game.id:4}  {game.kind:16} {game.head:6}  {played}  {game.name}")


@click.command("export")
@click.argument("game", required=False)
@click.option(
    "--backup",
    is_flag=True,
    help="The whole game as JSON, secrets included. An -o that ends in .json implies it.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Otherwise it is printed.",
)
@options.data
def export_command(game: str | None, backup: bool, output: Path | None, data: Path) -> None:
    """Write a game's chronicle in Markdown, or a backup of it.

    GAME is a number or a name from `vigil games`; without it, the last one played.
    """
    with _store(data) as store:
        saved = _chosen(store.games() if store else [], game)
        assert store
        whole = backup or (output is not None and output.suffix.lower() == ".json")
        content = (
            exchange.backup(store, saved) + b"\n"
            if whole
            else exchange.chronicle(store, saved).encode()
        )
    if output is None:
        click.echo(content, nl=False)
    elif output.resolve().parent == data.resolve() and output.name.startswith(
        (FILE, "backup.sqlite")
    ):
        raise DeviceError(f"{output} is the saves themselves; choose another name.")
    else:
        options.write(output, content)


@click.command("import")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@options.data
def import_command(file: Path, data: Path) -> None:
    """Restore a backup, as a new game beside the others."""
    backup = exchange.checked(file)
    with _store(data, create=True) as store:
        assert store
        game = exchange.restore(store, backup)
    click.echo(f"Restored {game.name} as game {game.id}. Open it under Menu, Games, Resume.")


def _chosen(games: list[SavedGame], wanted: str | None) -> SavedGame:
    for game in games:
        if wanted is None or wanted.casefold() in (str(game.id), game.name.casefold(), game.kind):
            return game
    raise DeviceError(
        f"There is no saved game{f' {wanted}' * bool(wanted)}; `vigil games` lists them."
    )


@contextmanager
def _store(folder: Path, create: bool = False) -> Iterator[Store | None]:
    """Safe beside a running table. None if nothing was ever saved there."""
    try:
        if create:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        elif not (folder / FILE).exists():
            yield None
            return
        with closing(Store(folder)) as store:
            yield store
    except (OSError, sqlite3.Error, zlib.error) as error:
        cure = "check its permissions, or start Vigil, which restores damaged saves"
        raise DeviceError(f"The saves in {folder} cannot be read ({error}); {cure}.") from error
