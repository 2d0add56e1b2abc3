"""The command that makes the shipped weights, at a size that learns next to nothing."""

import re
import shutil

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from device.fonts import FONTS
from vision.cards.reader import CardReader
from vision.dice.reader import DiceReader, Place
from vision.nets.crops import cut, turning
from vision.nets.network import WEIGHTS, Network

torch = pytest.importorskip("torch", reason="only the training extra has it")

from vision.training import cache  # noqa: E402
from vision.training.__main__ import LESSONS, main  # noqa: E402
from vision.training.course import Course  # noqa: E402
from vision.training.lesson import Lesson, Subject  # noqa: E402
from vision.training.pool import ScenePool, Windows  # noqa: E402
from vision.training.scenes import typefaces  # noqa: E402
from vision.training.scenes.labels import SceneLabel, tabled  # noqa: E402


@pytest.fixture(autouse=True)
def one_typeface(monkeypatch):
    monkeypatch.setattr(typefaces, "_installed", lambda packages: [FONTS["bold"]])
    threads = cv2.getNumThreads()
    yield
    cv2.setNumThreads(threads)


@pytest.fixture
def source(tmp_path, monkeypatch):
    """A copy of the code, which the keys are taken from."""
    copy = tmp_path / "vision"
    shutil.copytree(cache.VISION, copy, ignore=shutil.ignore_patterns("weights", "__pycache__"))
    monkeypatch.setattr(cache, "VISION", copy)
    return copy


class Toy:
    """A lesson of eight steps that costs nothing, and counts the work that it is given."""

    def __init__(self, work, stop_at=None):
        self.work = work
        self.stop_at = stop_at
        self.scenes = 0
        self.steps = 0

    def trained(self, seed=0):
        subject = Subject("noise", self.render, scenes=5, shard=2)
        lesson = Lesson("toy", (subject,), self.network, (3, 4, 4), self.losses, batch=4, steps=8)
        return Course.planned(self.work, seed, share=1, processes=1).trained(lesson)

    def network(self):
        return torch.nn.Sequential(torch.nn.Conv2d(3, 2, 3), torch.nn.Conv2d(2, 1, 2))

    def render(self, rng, count):
        self.scenes += count
        pictures = torch.from_numpy(rng.integers(0, 256, (count, 8, 8, 3), np.uint8))
        return pictures, tabled([[SceneLabel(4, 4, 4)]] * count)

    def losses(self, look, pool, count):
        if self.steps == self.stop_at:
            raise KeyboardInterrupt
        self.steps += 1
        scenes, label = pool.draw(count)
        crops = pool.cut(Windows.about(scenes, label.x, label.y, label.size, label.angle), 1, 4)
        return {"size": look(crops.transpose(0, 3, 1, 2).astype(np.float32)).abs().mean()}


def test_one_command_makes_every_network_and_the_readers_run_them(tmp_path):
    out = tmp_path / "weights"
    trial = ["--share", "0.00001", "--work", str(tmp_path), "--out", str(out)]
    result = CliRunner().invoke(main, trial, catch_exceptions=False)
    assert result.exit_code == 0
    assert "nan" not in result.output
    assert {path.name for path in out.iterdir()} == {path.name for path in WEIGHTS.iterdir()}
    for name, lesson in LESSONS.items():
        pictures = np.zeros((2, *lesson.shown), np.float32)
        answers = Network(name, out)(pictures)
        assert answers.shape == Network(name)(pictures).shape
        assert np.isfinite(answers).all()

    image = np.full((60, 60, 3), 120, np.uint8)
    assert len(DiceReader(out).read_at(image, [Place(30, 30, 20)])) == 1
    assert not any(die.sure for die in DiceReader(out).read(image))
    assert not any(card.sure for card in CardReader(out).read(image))


def test_a_trial_does_not_overwrite_the_shipped_weights():
    result = CliRunner().invoke(main, ["--share", "0.01"])
    assert result.exit_code == 1
    assert "--out" in result.output


@pytest.mark.parametrize(
    ("changed", "scenes", "steps"),
    [
        ("render/raycast.py", 5, 8),
        ("training/scenes/tracer/light.h", 5, 8),
        ("training/scenes/throws.py", 5, 8),
        ("training/dice_lessons.py", 0, 8),
        ("dice/reader.py", 0, 0),
    ],
)
def test_a_change_redoes_only_the_work_that_it_outdates(source, tmp_path, changed, scenes, steps):
    Toy(tmp_path).trained()
    with (source / changed).open("a") as file:
        file.write("\n")
    again = Toy(tmp_path)
    again.trained()
    assert again.scenes == scenes
    assert again.steps == steps


def test_another_seed_starts_from_nothing(tmp_path):
    Toy(tmp_path).trained(seed=0)
    again = Toy(tmp_path)
    again.trained(seed=1)
    assert again.scenes == 5
    assert again.steps == 8


def test_the_key_covers_all_the_code_that_the_scenes_import():
    covered = cache.sources(cache.SCENE_SOURCES)
    drawing = "\n".join(path.read_text() for path in covered if path.name != "cache.py")
    imported = set()
    for module, name in re.findall(r"from vision\.(\S+) import (\w+)", drawing):
        path = cache.VISION / module.replace(".", "/")
        imported.add(path / f"{name}.py" if path.is_dir() else path.with_suffix(".py"))
    assert {path.name for path in imported - set(covered)} == {"arrays.py", "errors.py"}


def test_a_stopped_run_carries_on_to_the_same_weights(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        Toy(tmp_path / "stopped", stop_at=5).trained()
    resumed = Toy(tmp_path / "stopped")
    weights = resumed.trained().state_dict()
    assert resumed.scenes == 0
    assert resumed.steps == 4
    torch.testing.assert_close(weights, Toy(tmp_path / "unbroken").trained().state_dict())


def test_training_cuts_the_crops_that_reading_does():
    image = np.random.default_rng(0).integers(0, 256, (90, 90, 3), np.uint8)
    x, y = 40.3, 51.2
    axes = torch.tensor(turning(0.7) * 40)[None]
    window = Windows(torch.tensor([0]), torch.tensor([x]), torch.tensor([y]), axes)
    (crop,) = ScenePool([image], tabled([[]])).cut(window, span=1.6, side=32)
    assert cv2.absdiff(crop, cut(image, np.array([x, y]), 64, 0.7, 32)).max() < 4
