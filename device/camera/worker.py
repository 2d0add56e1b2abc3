"""The camera's own process. It ends when the table hangs up."""

import signal
import sys
import time
from contextlib import closing, suppress
from multiprocessing.connection import Connection

import cv2

from device.camera.eye import Eye
from device.camera.messages import Status
from device.camera.sources import open_source
from device.errors import DeviceError
from vision.errors import VisionError

HEARTBEAT_SECONDS = 0.5


def serve(table: Connection, eye: Eye) -> None:
    due = beat = time.monotonic()
    while True:
        while table.poll(max(due - time.monotonic(), 0)):
            eye.obey(table.recv())
        due = max(due + eye.source.interval, time.monotonic())
        try:
            for report in eye.step():
                table.send(report)
        except VisionError as error:  # one bad photo in a folder
            table.send(Status("waiting", problem=str(error)))
            due += 2
        if time.monotonic() > beat:
            beat = time.monotonic() + HEARTBEAT_SECONDS
            table.send(None)


def main(descriptor: str, source: str, mains_hz: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the table, which then ends us
    cv2.setNumThreads(1)  # leaves the other cores to the buttons and the screen
    with Connection(int(descriptor)) as table, suppress(EOFError, ConnectionError):
        try:
            camera = open_source(source, int(mains_hz))
        except DeviceError as error:
            table.send(Status("off", problem=str(error)))
            return
        with closing(camera):
            try:
                serve(table, Eye(camera))
            except DeviceError as error:
                table.send(Status("off", problem=str(error)))  # before closing, which can hang


if __name__ == "__main__":
    main(*sys.argv[1:])
