import os

import cv2
import pytest
from click.testing import CliRunner
from hypothesis import settings

from device.app.simulated_table import SimulatedTable
from device.cli.main import main

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
# For the workers, whose spare threads in numpy and PyTorch would spin on each other's cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _one_thread():
    """The tests run side by side."""
    cv2.setNumThreads(1)


@pytest.fixture(autouse=True)
def _away_from_real_saves(tmp_path, monkeypatch):
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name))
    for name in ("VIGIL_DATA", "VIGIL_CONFIG", "NOTIFY_SOCKET"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def rehearse(tmp_path):
    """Starts the device on one data folder. Each further call is a restart."""
    running = []

    def start(source=None, **options):
        while running:
            running.pop().close()
        running.append(SimulatedTable(tmp_path / "data", source, **options))
        return running[0]

    yield start
    while running:
        running.pop().close()


@pytest.fixture
def vigil():
    return lambda *arguments: CliRunner().invoke(
        main, list(map(str, arguments)), catch_exceptions=False
    )
