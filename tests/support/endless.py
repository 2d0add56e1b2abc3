"""A table that plays on until it is killed."""

import multiprocessing
from contextlib import suppress

from device.app.simulated_table import SimulatedTable


def play(folder, shown):
    table = SimulatedTable(folder, None)
    while True:
        table.press("next")
        shown.send(table.game.head)  # only after the table has shown it


def killed_in_play(folder, steps, pause):
    """Kill a table some seconds after it has shown these steps, and return the last it showed."""
    processes = multiprocessing.get_context("forkserver")  # so that Vigil is imported only once
    processes.set_forkserver_preload([__name__])
    heads, shown = processes.Pipe(duplex=False)
    child = processes.Process(target=play, args=(folder, shown))
    child.start()
    shown.close()
    for _ in range(steps):
        head = heads.recv()
    child.join(pause)
    child.kill()
    child.join()
    with heads, suppress(EOFError):
        while True:
            head = heads.recv()
    return head
