"""Output for the commands that work through many photos."""

import sys
from collections.abc import Iterator, Sequence
from typing import TypeVar

import click

Item = TypeVar("Item")
ERASE_LINE = "\033[K"


def with_progress(photos: Sequence[Item]) -> Iterator[Item]:
    """Yield each photo, and meanwhile show a count if someone is watching."""
    for number, photo in enumerate(photos, 1):
        if len(photos) > 1 and sys.stderr.isatty():
            click.echo(f"Reading {number} of {len(photos)}\r", nl=False, err=True)
        yield photo


def say(line: str, err: bool = False) -> None:
    """Print a line in place of the count."""
    if sys.stderr.isatty():
        click.echo(ERASE_LINE, nl=False, err=True)
    click.echo(line, err=err)
