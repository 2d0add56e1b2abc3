"""The commands that export and import saved games."""

from contextlib import closing
from pathlib import Path

import click

from device.cli import options
from device.cli.data_folder import explaining, reading
from device.errors import DeviceError
from device.games.registry import load_registry
from device.saves import backups, change_log, exchange, recovery
from device.saves.chronicle import chronicle, chronicle_page
from device.saves.store import FILE, SavedGame, Store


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
    help="Write here instead of printing. The chronicle is Markdown, or a page if this is .html.",
)
@options.data
def export_command(game: str | None, backup: bool, output: Path | None, data: Path) -> None:
    """Write a game's chronicle, or a backup of it.

    GAME is a number or a name from `vigil games`; without it, the last one played.
    """
    if output and _belongs_to_saves(output, data):
        raise DeviceError(f"{output} is the saves themselves; choose another name.")
    suffix = output.suffix.lower() if output else ""
    if suffix == ".pdf":
        raise DeviceError(
            "A chronicle is not written as a PDF; export it as .html, and print that."
        )
    if not recovery.exists(data):
        raise _no_such_game(game)
    with reading(data) as store:
        saved = _chosen(store.games(), game)
        registry = load_registry()
        if backup or suffix == ".json":
            content = exchange.backup(store, saved, registry.rules) + b"\n"
        elif suffix in (".html", ".htm"):
            page = chronicle_page(store, saved, registry.rules, registry.emblems, registry.colours)
            content = page.encode()
        else:
            content = chronicle(store, saved, registry.rules).encode()
    if output:
        options.write(output, content)
        return
    try:
        click.echo(content, nl=False)
    except BrokenPipeError:
        raise  # click ends quietly, as `vigil export | head` expects
    except OSError as error:
        problem = f"The export was cut short ({error.strerror}); send it somewhere else."
        raise DeviceError(problem) from error


@click.command("import")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@options.data
def import_command(file: Path, data: Path) -> None:
    """Restore a backup, as a new game beside the others."""
    backup = exchange.read(file, load_registry().rules)
    with explaining(data):
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        if damage := recovery.damage_in(data):
            raise DeviceError(f"{damage} Start Vigil, which repairs that, and then import again.")
        with closing(Store.open(data)) as store:
            game = exchange.restore(store, backup)
    click.echo(f"Restored {game.name} as game {game.id}. Open it under Menu, Games, Resume.")
    if backup.warning:
        click.echo(backup.warning)


def _chosen(games: list[SavedGame], wanted: str | None) -> SavedGame:
    for game in games:
        if wanted is None or wanted.casefold() in (str(game.id), game.name.casefold(), game.kind):
            return game
    raise _no_such_game(wanted)


def _no_such_game(wanted: str | None) -> DeviceError:
    which = f" {wanted}" if wanted else ""
    return DeviceError(f"There is no saved game{which}; `vigil games` lists them.")


def _belongs_to_saves(path: Path, folder: Path) -> bool:
    path = path.resolve()
    folder = folder.resolve()
    if path.parent == folder:
        return path.name == "lock" or path.name.startswith((FILE, backups.VERSION_1_BACKUP))
    return path.parent == folder / change_log.FOLDER and path.suffix in (
        ".sqlite",
        change_log.SUFFIX,
    )
