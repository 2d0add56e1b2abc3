"""Tells systemd that Vigil is up, and that its loop still turns."""

import logging
import os
import socket
import time

log = logging.getLogger(__name__)


def notify(message: str) -> None:
    if not (address := os.environ.get("NOTIFY_SOCKET")):
        return
    try:
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(message.encode(), "\0" + address[1:] if address[0] == "@" else address)
    except OSError as error:
        log.warning("systemd could not be told %s: %s", message, error)


def supervised() -> bool:
    return "NOTIFY_SOCKET" in os.environ


class Watchdog:
    def __init__(self) -> None:
        self._interval = int(os.environ.get("WATCHDOG_USEC", 0)) / 1e6 / 3
        self._due = 0.0

    def feed(self) -> None:
        if self._interval and time.monotonic() >= self._due:
            self._due = time.monotonic() + self._interval
            notify("WATCHDOG=1")
