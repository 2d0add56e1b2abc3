"""`vigil watch`: what happens on the table, with no game."""

import json
import time
from contextlib import closing, suppress
from pathlib import Path

import click

from device.cli import options, tracker_events
from device.cli.watching import Watcher
from device.table.readings.messages import Gesture


@click.command("watch")
@options.camera
@click.option("--json", "as_json", is_flag=True, help="One line of JSON for each event.")
@click.option("--mirrored", is_flag=True, help="The picture is mirrored, and shows no mat.")
@options.say
@options.data
@options.config
def watch_command(
    camera: str | None, as_json: bool, mirrored: bool, aloud: bool, data: Path, config: Path | None
) -> None:
    """Tell what happens on the table, with no game.

    It goes on until the video ends, or Ctrl-C is pressed.
    """
    with (
        options.speech(aloud, config) as say,
        closing(Watcher(camera, config, data, cards=True, mirrored=mirrored)) as watcher,
        suppress(KeyboardInterrupt),
    ):
        for event in watcher.events(_three_dice_after_a_pause):
            if as_json:
                click.echo(json.dumps(tracker_events.as_json(event)))
            elif words := tracker_events.in_words(event):
                click.echo(f"{event.at:7.2f} s  {words}")
            if words := tracker_events.spoken(event):
                say(words)


def _three_dice_after_a_pause() -> Gesture:
    time.sleep(1)
    return Gesture("throw", count=3)
