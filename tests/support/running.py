"""The real device on loopback, with its loop on a thread."""

import threading
import time
from contextlib import contextmanager
from queue import SimpleQueue

from device.app.assembly import assembled
from device.settings import Camera, Phones, Settings
from device.table.pages import SURPRISE_SECONDS


class Running:
    def __init__(self, folder, port=0, camera="none"):
        self._jobs, self._results = SimpleQueue(), SimpleQueue()
        settings = Settings(camera=Camera(camera), phones=Phones(port))
        self._thread = threading.Thread(target=self._run, args=(settings, folder))
        self._thread.start()
        self.device = self._results.get(timeout=60)
        self.table, self.port = self.device.table, self.device.server.port
        self.url = f"http://127.0.0.1:{self.port}"

    def _run(self, settings, folder):
        with assembled(settings, folder, lan=False, say=lambda _: None) as device:
            self._results.put(device)
            while device.loop.running:
                job = None if self._jobs.empty() else self._jobs.get()
                try:
                    result = job and job()
                except Exception as error:
                    result = error
                device.loop.turn(0.01)
                if job:
                    self._results.put(result)

    def do(self, job):
        """On the table's own thread."""
        self._jobs.put(job)
        if isinstance(result := self._results.get(timeout=60), Exception):
            raise result
        return result

    def handle(self, *events):
        """Only from within a job."""
        return self.table.handle(events)

    @property
    def code(self):
        return self.table.seats.seating.code

    @property
    def game(self):
        return self.table.games.front

    @property
    def state(self):
        return self.game.match.state

    def start(self, kind):
        self.do(lambda: self.table.games.start(kind))

    def press(self, *buttons):
        for button in buttons:
            self.do(lambda button=button: self.device.panel.tap(button))

    def until(self, reached):
        deadline = time.monotonic() + 30
        while not reached():
            assert time.monotonic() < deadline, f"still at {self.table.console.face().title}"
            time.sleep(0.01)

    def admit(self):
        self.until(lambda: self.table.seats.claims.waiting)
        time.sleep(SURPRISE_SECONDS + 0.05)
        self.press("select")

    def close(self):
        self.device.loop.running = False
        self._thread.join()


@contextmanager
def running(folder, **options):
    device = Running(folder, **options)
    try:
        yield device
    finally:
        device.close()
