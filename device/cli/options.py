"""What several commands share."""

from pathlib import Path

import click
import platformdirs

from device.errors import DeviceError
from device.files import write_whole
from device.settings import Settings, load

data = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: platformdirs.user_data_path("vigil"),
    envvar="VIGIL_DATA",
    help="The folder of saved games.",
)
config = click.option(
    "--config",
    type=click.Path(dir_okay=False, path_type=Path),
    envvar="VIGIL_CONFIG",
    help="A settings file.",
)


def configuration_folder(settings_file: Path | None) -> Path:
    """Return the folder of the settings, whether or not there are any."""
    return settings_file.parent if settings_file else platformdirs.user_config_path("vigil")


def settings_from(path: Path | None) -> Settings:
    usual = configuration_folder(None) / "settings.toml"
    return load(path or (usual if usual.exists() else None))


def write(path: Path, content: bytes) -> None:
    try:
        write_whole(path, content)
    except OSError as error:
        raise DeviceError(
            f"{path} cannot be written ({error.strerror}); choose another place."
        ) from error
