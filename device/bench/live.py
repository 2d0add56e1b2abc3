"""The running device, measured in a fresh process: its loop, its camera and its server."""

import json
import os
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path

from device.bench.figures import Figure, percentile_99
from device.camera.messages import FRAMES_A_SECOND, Gesture
from device.errors import DeviceError
from device.settings import Camera, Phones, Settings
from device.table.assembly import Device, assembled
from device.table.loop import IDLE_SECONDS
from engine.core.match import Answer

FRAME_SECONDS = 1 / FRAMES_A_SECOND
THROWS, PRESSES, STILL_SECONDS = 12, 400, 8
EVENING_THROWS, PRESSES_A_THROW = 240, 5  # a throw a minute for four hours


class Run:
    def __init__(self, device: Device) -> None:
        assert device.camera
        self.device, self.table, self._camera = device, device.table, device.camera
        self.table.games.start("godeater")
        self._answer("Begin")
        self._until(lambda: self.table.sensing.sight is not None)

    def throws(self) -> Iterator[Figure]:
        steps: dict[str, list[float]] = {}
        for _ in range(THROWS):
            self._throw(paced=True)
            sight = self.table.sensing.sight
            assert sight
            total = time.monotonic() - sight.stilled
            # The die stopped at some time before the frame that showed it: count the worst.
            shares = {"waiting for a frame": FRAME_SECONDS, **sight.seconds}
            shares["saving and drawing"] = total - sum(sight.seconds.values())
            for name, seconds in {"": total + FRAME_SECONDS, **shares}.items():
                steps.setdefault(name, []).append(seconds * 1000)
            self._press()
        yield Figure(
            "Last die stops → result on screen", statistics.median(steps.pop("")), "ms", 450
        )
        for name, times in steps.items():
            yield Figure(f"  of which {name}", statistics.median(times), "ms")

    def presses(self) -> Figure:
        """From another thread, as gpiozero's come, while the camera reads throw after throw."""
        waits = []
        for number in range(PRESSES):
            if number % 8 == 0:
                self._camera.order(Gesture("throw"))
            waits.append(self._press(after=0.01))
        self._camera.order(Gesture("throw", count=2))
        self._rest(2)
        return Figure("Button → saved and shown, 99th percentile", percentile_99(waits), "ms", 50)

    def stillness(self) -> Figure:
        before = self._cpu_seconds()
        self._rest(STILL_SECONDS)
        return Figure(
            "Processor use with a still table",
            100 * (self._cpu_seconds() - before) / STILL_SECONDS,
            "% of a core",
            5,
        )

    def memory(self) -> Iterator[Figure]:
        megabytes = []
        for _ in range(EVENING_THROWS):
            self._throw(paced=False)
            for _ in range(PRESSES_A_THROW):
                self._press()
            megabytes.append(self._megabytes())
        hour = EVENING_THROWS // 4
        growth = statistics.median(megabytes[-hour:]) - statistics.median(megabytes[:hour])
        yield Figure("Memory (PSS) of all processes, at most", max(megabytes), "MB", 400)
        yield Figure("  growth from the first hour to the fourth", growth, "MB")

    def ballots(self) -> Figure:
        self._camera.close()
        self.table.games.start("sea-worshippers")
        for words, values in (("Players", [40]), ("Begin", []), ("Call midnight", [])):
            self._answer(words, *values)
        for _ in range(39):  # so that one of them is exempt outright
            self._answer("Check", "illegible")
        self._answer("The log is right")
        assert self.device.server
        arguments = str(self.device.server.port), self.table.usher.seating.code
        command = [sys.executable, "-P", "-m", "device.bench.voters", *arguments]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as voters:
            self._until(lambda: voters.poll() is not None)
            waits = json.loads(voters.communicate()[0])
        self._answer("Close the vote")
        if self.table.games.open[0].match.state.news[-1] != "40 valid ballots.":
            raise DeviceError("The forty ballots were not each counted once.")
        return Figure(
            "40 ballots at once → shown, 99th percentile", percentile_99(waits), "ms", 100
        )

    def _throw(self, paced: bool) -> None:
        sensing = self.table.sensing
        while sensing.gesture is None or sensing.doubting:
            self._press()
        readings = sensing.readings
        self._camera.order(Gesture("throw", count=2 * paced))
        self._until(lambda: sensing.readings > readings or sensing.doubting)

    def _press(self, after: float = 0) -> float:
        """Returns the milliseconds until it was shown."""
        presses, tapped = self.table.presses, []

        def tap() -> None:
            tapped.append(time.monotonic())
            self.device.panel.tap("next")

        threading.Timer(after, tap).start()
        self._until(lambda: self.table.presses > presses)
        return (time.monotonic() - tapped[0]) * 1000

    def _answer(self, words: str, *values: object) -> None:
        game = self.table.games.open[0]
        prompt = next(p for p in game.match.prompts.values() if p.title.startswith(words))
        rest = [ask.value for ask in prompt.asks[len(values) :]]
        self.table.games.answer(game, Answer(prompt.id, [*values, *rest]))
        self.table.refresh()

    def _rest(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        self._until(lambda: time.monotonic() > end)

    def _until(self, reached: Callable[[], bool]) -> None:
        deadline = time.monotonic() + 120
        while not reached():
            self.device.loop.turn(IDLE_SECONDS)
            if time.monotonic() > deadline:
                raise DeviceError(f"The bench is stuck at “{self.table.console.face().title}”.")

    def _processes(self) -> list[Path]:
        assert self._camera.process
        return [Path(f"/proc/{pid}") for pid in (os.getpid(), self._camera.process.pid)]

    def _cpu_seconds(self) -> float:
        fields = [
            (process / "stat").read_text().rpartition(")")[2].split()
            for process in self._processes()
        ]
        return sum(int(stat[11]) + int(stat[12]) for stat in fields) / os.sysconf("SC_CLK_TCK")

    def _megabytes(self) -> float:
        texts = [(process / "smaps_rollup").read_text() for process in self._processes()]
        return sum(int(text.partition("Pss:")[2].split()[0]) for text in texts) / 1024


def _figures(folder: Path, recording: str) -> Iterator[Figure]:
    settings = Settings(camera=Camera(recording), phones=Phones(0))
    with assembled(settings, folder, lan=False, say=lambda _: None, bench=True) as device:
        run = Run(device)
        yield from run.throws()
        yield run.presses()
        if sys.platform == "linux":
            yield run.stillness()
            yield from run.memory()
        yield run.ballots()


if __name__ == "__main__":
    for figure in _figures(Path(sys.argv[1]), sys.argv[2]):
        print(json.dumps(asdict(figure)), flush=True)
