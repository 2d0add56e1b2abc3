"""Nothing confirmed is ever lost."""

import json
import random
import resource
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from device.errors import DeviceError
from device.saves.backups import generations
from device.saves.folder import SaveFolder
from device.saves.store import FILE, LOG
from device.simulator.table import SimulatedTable
from engine.games import GAMES
from tests.support.tables import answer, begun

FIXTURES = Path(__file__).parent / "saves"
# Prints each step's number only after the table has shown it.
PLAYER = """
import sys, pathlib
from device.simulator.table import SimulatedTable
table = SimulatedTable(pathlib.Path(sys.argv[1]), None)
while True:
    table.press("next")
    print(table.game.head, flush=True)
"""


def killed_in_play(folder, wait):
    with subprocess.Popen([sys.executable, "-c", PLAYER, folder], stdout=subprocess.PIPE) as child:
        shown = child.stdout.readline()
        wait(child)
        child.kill()
        return int((shown + child.stdout.read()).split()[-1])


def godeater_in(folder):
    with closing(SimulatedTable(folder, None)) as table:
        begun(table, "godeater")
    return folder


@pytest.mark.parametrize("kills", [4, pytest.param(200, marks=pytest.mark.soak)])
def test_a_kill_resumes_at_the_last_step_shown_or_the_one_in_flight(tmp_path, kills):
    rng, folder = random.Random(1), godeater_in(tmp_path)
    for _ in range(kills):
        shown = killed_in_play(folder, lambda _: time.sleep(rng.uniform(0, 0.3)))
        with closing(SimulatedTable(folder, None)) as table:
            assert (table.game.head - shown in (0, 1), table.saves.report) == (True, "")


def test_a_torn_log_is_kept_aside_and_the_loss_is_told(tmp_path):
    folder = godeater_in(tmp_path)
    shown = killed_in_play(
        folder, lambda child: [child.stdout.readline() for _ in range(70)] and time.sleep(0.05)
    )
    torn = (folder / LOG).read_bytes()[:9000]
    (folder / LOG).write_bytes(torn)
    with closing(SimulatedTable(folder, None)) as table:
        assert "The last backup is restored" in table.saves.report
        lost = (
            int(table.saves.report.split("the last ")[1].split()[0])
            if "could not" in table.saves.report
            else 0
        )
        assert table.game.head > 25
        assert abs(table.game.head + lost - shown) <= 1
    assert next(folder.glob(f"damaged-*/{LOG}")).read_bytes() == torn


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"junk" * 5000,
        lambda data: data[:4096] + bytes(len(data) - 4096),
        lambda data: b"",
    ],
)
def test_a_corrupt_database_is_kept_aside_and_the_backup_restored(tmp_path, damage):
    folder = godeater_in(tmp_path)
    with closing(SimulatedTable(folder, None)) as table:
        table.press("next", "next", "next")
    generations(folder)[0].path.unlink()
    (folder / FILE).write_bytes(damage((folder / FILE).read_bytes()))
    with closing(SimulatedTable(folder, None)) as table:
        assert "the last 3 changes could not be recovered" in table.saves.report
        assert table.game.head == 1
    assert len(list(folder.glob(f"damaged-*/{FILE}"))) == 1
    with closing(SaveFolder(folder)) as saves:
        assert saves.report == ""


@contextmanager
def no_room(table):
    """The kernel itself refuses every write to a file."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


@contextmanager
def read_only(table):
    table.saves.store.db.execute("PRAGMA query_only = ON")
    yield
    table.saves.store.db.execute("PRAGMA query_only = OFF")


@pytest.mark.parametrize(("trouble", "cause"), [(no_room, "full"), (read_only, "read-only")])
def test_a_step_that_cannot_be_saved_is_not_taken_and_play_goes_on_later(rehearse, trouble, cause):
    table = begun(rehearse(), "godeater")
    table.set("Total", "14")
    with trouble(table):
        table.press("select")
        table.wait(60)
    notice = table.picture().notice
    assert ("not saved" in notice, cause in notice, table.game.head, table.panel.lit) == (
        True,
        True,
        1,
        set(),
    )
    table.press("select")
    assert rehearse().game.match.state.roll.result.totals == (14,)


def test_a_second_vigil_on_the_same_folder_is_refused(rehearse, vigil, tmp_path):
    rehearse()
    result = vigil("play", "--data", tmp_path / "data", "--camera", "none", "--port", 0)
    assert (result.exit_code, "Another Vigil is using" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("pragma", "cause"),
    [("user_version = 3", "newer Vigil"), ("application_id = 7", "another program")],
)
def test_saves_that_are_not_ours_to_open_are_left_alone(tmp_path, pragma, cause):
    with closing(sqlite3.connect(godeater_in(tmp_path) / FILE)) as db:
        db.execute(f"PRAGMA {pragma}")
    before = (tmp_path / FILE).read_bytes()
    with pytest.raises(DeviceError, match=cause):
        SaveFolder(tmp_path)
    assert (tmp_path / FILE).read_bytes() == before


def test_a_backup_restores_exactly_and_the_chronicle_has_no_secrets(rehearse, vigil, tmp_path):
    table = begun(rehearse(), "godeater")
    answer(table, "Prepare", "Gloomwyrm", by="gm")
    answer(table, "A new one", "*Rat* <b>")
    table.press("next", "back")
    here, there = ("--data", tmp_path / "data"), ("--data", tmp_path / "other")
    vigil("export", "-o", tmp_path / "game.json", *here)
    assert "Restored" in vigil("import", tmp_path / "game.json", *there).stdout
    assert vigil("export", "--backup", *there).stdout == (tmp_path / "game.json").read_text()
    assert "Gloomwyrm" in (tmp_path / "game.json").read_text()
    chronicle = vigil("export", 1, *there).stdout
    assert r"\*Rat\* \<b\> appears" in chronicle
    assert ("Gloomwyrm" in chronicle, "steps up" in chronicle) == (False, False)
    assert "godeater" in vigil("games", *there).stdout


def spoiled(change):
    backup = json.loads((FIXTURES / "godeater-1.json").read_text())
    change(backup)
    return json.dumps(backup).encode()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "cut short"),
        (lambda: (FIXTURES / "godeater-1.json").read_bytes()[:900], "cut short"),
        (lambda: b'{"name": "other"}', "not a Vigil backup"),
        (lambda: b"\x89PNG\xff", "not text"),
        (lambda: b"[" * 100_000, "not a Vigil backup"),
        (lambda: b" " * 2_000_001, "too large"),
        (lambda: spoiled(lambda b: b.update(version=3)), "newer Vigil"),
        (lambda: spoiled(lambda b: b.update(kind="chess")), "does not know"),
        (lambda: spoiled(lambda b: b.update(head=9999)), "damaged"),
        (lambda: spoiled(lambda b: b["steps"][2]["state"].update(party="none")), "damaged"),
        (
            lambda: spoiled(lambda b: b["steps"][b["head"]]["state"]["roll"].update(sides=[])),
            "damaged",
        ),
    ],
)
def test_a_bad_backup_is_refused_with_its_cause_and_changes_nothing(
    vigil, tmp_path, monkeypatch, content, cause
):
    monkeypatch.setattr("device.saves.exchange.LARGEST_BYTES", 2_000_000)
    (tmp_path / "bad.json").write_bytes(content())
    result = vigil("import", tmp_path / "bad.json", "--data", tmp_path / "data")
    assert (result.exit_code, cause in result.stderr, (tmp_path / "data").exists()) == (
        1,
        True,
        False,
    )


@pytest.mark.parametrize("kind", GAMES)
def test_version_1_backups_still_open_whole(vigil, tmp_path, kind):
    vigil("import", FIXTURES / f"{kind}-1.json", "--data", tmp_path)
    again = json.loads(vigil("export", "--backup", "--data", tmp_path).stdout)
    assert holds(again["steps"], json.loads((FIXTURES / f"{kind}-1.json").read_text())["steps"])


def holds(new, old):
    """Later versions may add fields, and may lose none."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_a_version_1_database_still_opens_and_every_step_can_be_undone(tmp_path):
    (tmp_path / FILE).write_bytes((FIXTURES / "saves-1.sqlite").read_bytes())
    with closing(SimulatedTable(tmp_path, None)) as table:
        games = table.table.games
        assert {game.kind for game in games.open} == set(GAMES)
        for number in [game.id for game in games.open]:
            while games.by_id(number).undoes:
                games.undo(games.by_id(number))
                assert games.by_id(number).match.view("gm").prompts
