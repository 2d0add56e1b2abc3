"""Whether the system's clock can be trusted. A Pi's cannot, until the network has set it."""

from pathlib import Path

from device.board import pi_model

SYNCHRONISED = Path("/run/systemd/timesync/synchronized")


def system_time_is_good() -> bool:
    """Return whether the network has set the time, or the machine keeps its own."""
    return pi_model() is None or SYNCHRONISED.exists()
