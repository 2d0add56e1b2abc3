"""Keeps the camera's process alive. A camera can hang beyond all asking, so it must be killable."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection

from device.camera.messages import Order, Report, Status, Wants

WORKER = "device.camera.worker"
SILENCE_SECONDS = 2.5
PATIENCE_SECONDS = 30.0  # for starting, and for a slow reading with no mat
RETRY_SECONDS = (1, 2, 4, 8)
STARTING = "The camera is starting."
STOPPED = "The camera is not answering; check its cable, and use the buttons meanwhile."


class Supervisor:
    """`report` is called from this one's own thread."""

    def __init__(
        self, source: str, mains_hz: int, report: Callable[[Report], None], worker: str = WORKER
    ) -> None:
        self._arguments, self._report = [source, str(mains_hz)], report
        self._worker, self._wants = worker, Wants()
        self._camera: Connection | None = None
        self.process: subprocess.Popen[bytes] | None = None
        self._closing, self._lock = threading.Event(), threading.Lock()
        self._thread = threading.Thread(target=self._supervise, name="camera", daemon=True)
        self._thread.start()

    def order(self, order: Order) -> None:
        with self._lock, suppress(OSError):
            self._wants = order if isinstance(order, Wants) else self._wants
            if self._camera:
                self._camera.send(order)

    def close(self) -> None:
        with self._lock:
            self._closing.set()
            if self.process:
                self.process.kill()
        self._thread.join()

    def _supervise(self) -> None:
        self._report(Status("off", problem=STARTING))
        failures = 0
        while not self._closing.is_set():
            failures = 0 if self._run_once() else min(failures + 1, len(RETRY_SECONDS) - 1)
            self._closing.wait(RETRY_SECONDS[failures])

    def _run_once(self) -> bool:
        """Whether it ever delivered a frame."""
        ours, theirs = Pipe()
        command = [sys.executable, "-P", "-m", self._worker, str(theirs.fileno())]
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OPENCV_LOG_LEVEL": "SILENT"}
        with self._lock, theirs:
            if self._closing.is_set():
                return False
            self.process = subprocess.Popen(
                command + self._arguments, pass_fds=[theirs.fileno()], env=environment
            )
            self._camera = ours
        self.order(self._wants)
        worked, status = False, Status("off")
        with suppress(EOFError, OSError):
            while ours.poll(
                PATIENCE_SECONDS if status.activity in ("off", "reading") else SILENCE_SECONDS
            ):
                if report := ours.recv():
                    status = report if isinstance(report, Status) else status
                    self._report(report)
                if status.activity == "off" and status.problem:
                    break
                worked = True
        if status.activity != "off" or not status.problem:
            self._report(Status("off", problem=STOPPED))
        self.process.kill()
        with self._lock:
            self._camera = None
            ours.close()
        self.process.wait()
        return worked
