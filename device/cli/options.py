"""What several commands share."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

import click
import platformdirs
from msgspec import structs

from device.errors import DeviceError
from device.files import write_whole
from device.settings import Settings, is_camera_source, load


def data_folder() -> Path:
    """Return the folder of saved games, where `--data` names no other."""
    return Path(os.environ.get("VIGIL_DATA") or platformdirs.user_data_path("vigil"))


data = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=data_folder,
    help="The folder of saved games. Without this, your data folder.",
)
config = click.option(
    "--config",
    type=click.Path(dir_okay=False, path_type=Path),
    envvar="VIGIL_CONFIG",
    help="A settings file. Without this, settings.toml in your configuration folder.",
)
camera = click.option(
    "--camera", metavar="pi|usb[:N]|sim|PATH", help="PATH is a video, or a folder of photos."
)
say = click.option("--say", "aloud", is_flag=True, help="Say each result aloud too.")


def configuration_folder(settings_file: Path | None) -> Path:
    """Return the folder of the settings, whether or not there are any."""
    return settings_file.parent if settings_file else platformdirs.user_config_path("vigil")


def settings_from(path: Path | None) -> Settings:
    """Load the file that `--config` names, or else the usual one if there is one."""
    usual = configuration_folder(None) / "settings.toml"
    return load(path or (usual if usual.exists() else None))


def with_camera(settings: Settings, source: str | None) -> Settings:
    """Return the settings with the source that `--camera` names, if it was given."""
    if source is None:
        return settings
    if not is_camera_source(source):
        raise DeviceError(
            f"There is no camera or file {source}; use pi, usb, usb:N, sim or a path."
        )
    return structs.replace(settings, camera=structs.replace(settings.camera, source=source))


def speech(aloud: bool, config: Path | None) -> AbstractContextManager[Callable[[str], None]]:
    """Return a block that gives a function to say words, which is silent without `--say`."""
    if not aloud:
        return nullcontext(lambda words: None)
    from device.speech.aloud import speaking  # it loads pygame, which is slow

    return speaking(data_folder(), settings_from(config).speaker.device)


def write(path: Path, content: bytes) -> None:
    """Write an output file whole, or raise a `DeviceError` and leave the old one."""
    try:
        write_whole(path, content)
    except OSError as error:
        raise DeviceError(
            f"{path} cannot be written ({error.strerror}); choose another place."
        ) from error
