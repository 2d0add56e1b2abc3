"""`vigil roll`: a roll worked out from given faces, the camera or chance, with its odds."""

import json
import random
import re
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from device.cli import options
from device.errors import DeviceError
from engine.core.asks import Faces
from engine.core.dice import DIE_KINDS
from engine.core.errors import Refusal
from engine.rolls import notation, wording
from engine.rolls.arithmetic import rounded
from engine.rolls.errors import BadRoll, WrongDice
from engine.rolls.handfuls import Handful, Progress, worked_out
from engine.rolls.odds import AT_THE_TABLE, WITH_PATIENCE, odds
from engine.rolls.tree import Roll, percentile

DIE = re.compile(r"d(f|%|[0-9]{1,5})[:=]([-+]?[0-9]{1,5}|[-+])")
FATE_SIGNS = {"+": "1", "-": "-1"}


@click.command("roll", context_settings={"ignore_unknown_options": True})
@click.option("--throw", "throws", multiple=True, metavar='"d20:6 d4:3"', help="One handful.")
@click.option("--in-order", is_flag=True, help="Alike dice fill the roll in the order given.")
@options.camera
@click.option("--set", "numbers", multiple=True, metavar="NAME=N", help="The number for @NAME.")
@click.option("--at-least", type=float, metavar="N", help="Give the chance of N or more.")
@click.option("--at-most", type=float, metavar="N", help="Give the chance of N or less.")
@click.option("--seed", type=int, help="Makes chance give the same roll again.")
@click.option("--json", "as_json", is_flag=True, help="One line of JSON.")
@options.say
@options.data
@options.config
@click.argument("words", metavar="NOTATION", nargs=-1, required=True)
def roll_command(
    words: tuple[str, ...],
    throws: tuple[str, ...],
    in_order: bool,
    camera: str | None,
    numbers: tuple[str, ...],
    at_least: float | None,
    at_most: float | None,
    seed: int | None,
    as_json: bool,
    aloud: bool,
    data: Path,
    config: Path | None,
) -> None:
    """Work out a roll such as 2d20kh1+5, and give its odds.

    The dice come from --throw, or from --camera, or else by chance. With only --at-least or
    --at-most, nothing is thrown.
    """
    text = " ".join(words)
    if unknown := next((word for word in words if re.match("--[a-z]{2}", word)), None):
        raise click.NoSuchOption(unknown)
    try:
        roll = notation.roll(text, dict(map(_number, numbers)))
        record: dict[str, Any] = {"roll": wording.notation(roll)}
        lines = []
        asks_odds = at_least is not None or at_most is not None
        if throws or camera or not asks_odds:
            handfuls = [Handful(_faces(throw), in_order) for throw in throws]
            progress = worked_out(roll, handfuls)
            if camera:
                progress = _from_camera(progress, handfuls, camera, config, data)
            elif not throws:
                progress = progress.finished_by(random.Random(seed))
            if progress.choices and sys.stdin.isatty() and not as_json:
                progress = _chosen(progress)
            record |= _record(progress)
            lines += _lines(progress)
        if asks_odds:
            chance = odds(roll, WITH_PATIENCE).of(
                lambda score: (
                    (at_least is None or score.total >= at_least)
                    and (at_most is None or score.total <= at_most)
                )
            )
            record["percent"] = round(float(chance * 100), 6)
            lines.append(f"{_span(at_least, at_most)} on {record['roll']}: {record['percent']:g}%")
        elif not as_json:
            lines += _odds_of(roll, progress)
    except BadRoll as mistake:
        click.echo(mistake.pointer(text), err=True, nl=False)
        raise DeviceError(str(mistake)) from mistake
    except Refusal as refusal:
        raise DeviceError(str(refusal)) from refusal
    click.echo(json.dumps(record) if as_json else "\n".join(lines))
    with options.speech(aloud, config) as say:
        say(_spoken(record) or lines[0])


def _spoken(record: dict[str, Any]) -> str:
    """Return the total, or else what to throw next."""
    total = record.get("total")
    return record.get("next", "") if total is None else str(total)


def _number(setting: str) -> tuple[str, int]:
    found = re.fullmatch(r"\s*@?([^=]+)=\s*([-+]?[0-9]{1,6})\s*", setting.replace("−", "-"))
    if not found:
        raise DeviceError(f"--set takes a name and a whole number, as in wits=3, not {setting!r}.")
    return found[1], int(found[2])


def _faces(throw: str) -> Faces:
    words = (
        re.sub(r"\s*([:=])\s*", r"\1", throw.lower().replace("−", "-")).replace(",", " ").split()
    )
    if not words:
        raise DeviceError('A --throw has no dice; give them as in "d20:6 d4:3".')
    return tuple(die for word in words for die in _dice(word))


def _dice(word: str) -> Faces:
    """Faces are as `vigil read` gives them, or as they are printed: a d10's 0, a tens die's 70."""
    found = DIE.fullmatch(word)
    if not found:
        raise DeviceError(f"{word[:20]!r} is not a die with its face; write one as in d20:13.")
    kind = {"f": "dF", "%": "d100"}.get(found[1], f"d{found[1]}")
    face = int(FATE_SIGNS.get(found[2], found[2]))
    if kind == "d00" and face > 10 and face % 10 == 0:
        face //= 10
    if kind in ("d10", "d00"):
        face = face or 10
    faces = DIE_KINDS[kind].faces if kind in DIE_KINDS else range(1, int(kind[1:]) + 1)
    if face not in faces:
        raise DeviceError(f"A {kind} has no face {found[2]}; check that throw.")
    if kind == "d100":
        pairs = ((tens, units) for tens in range(1, 11) for units in range(1, 11))
        tens, units = next(pair for pair in pairs if percentile(*pair) == face)
        return ("d00", tens), ("d10", units)
    return ((kind, face),)


def _from_camera(
    progress: Progress, handfuls: list[Handful], camera: str, config: Path | None, data: Path
) -> Progress:
    from device.cli import watching  # the readers are slow to load

    def wanted() -> list[str]:
        return [need.kind for need in progress.needs]

    seen = watching.throws(camera, config, data, wanted)
    with closing(seen), suppress(KeyboardInterrupt):
        while progress.needs and not progress.choices:
            click.echo(f"Throw {wording.next_throw(progress)}.", err=True)
            dice, sure = next(seen, (None, False))
            if dice is None:
                break
            read = " ".join(f"{die.kind}:{die.value}" for die in dice)
            if not dice or not (sure or sys.stdin.isatty()):
                click.echo(f"Left out, as it is in doubt: {read or 'no dice'}.", err=True)
                continue
            try:
                checked = read if sure else click.prompt("Accept or correct", read, err=True)
                handful = Handful(_faces(checked))
                progress = worked_out(progress.roll, [*handfuls, handful])
                handfuls = [*handfuls, handful]
            except (WrongDice, DeviceError) as refusal:
                click.echo(str(refusal), err=True)
    return progress


def _chosen(progress: Progress) -> Progress:
    click.echo("\n".join(_lines(progress)[:-1]))
    number = click.prompt("Which", type=click.IntRange(1, len(progress.choices)))
    chosen: Progress = progress.choices[number - 1]
    return chosen


def _record(progress: Progress) -> dict[str, Any]:
    record: dict[str, Any] = {
        "total": progress.score and rounded(progress.score.total),
        "needs": [need.kind for need in progress.needs],
        "dice": [asdict(die) for die in progress.shown],
    }
    if progress.choices:
        return record | {"choices": [_summary(choice) for choice in progress.choices]}
    if progress.needs:
        record["next"] = f"Throw {wording.next_throw(progress)}"
    return record | {"working": wording.working(progress)}


def _summary(progress: Progress) -> str:
    total = f" = {wording.amount(progress.score.total)}" if progress.score else ""
    return wording.working(progress) + total


def _lines(progress: Progress) -> list[str]:
    if progress.choices:
        choices = (f"  {n}. {_summary(choice)}" for n, choice in enumerate(progress.choices, 1))
        cure = "Give alike dice in separate handfuls, or add --in-order."
        return ["It matters which die is which:", *choices, cure]
    if progress.needs:
        return [_summary(progress), f"Throw {wording.next_throw(progress)}."]
    return [_summary(progress)]


def _odds_of(roll: Roll, progress: Progress) -> Iterator[str]:
    """Yield the odds that nobody asked for, if they are quick to find."""
    with suppress(Refusal):
        chances = odds(roll, 5 * AT_THE_TABLE)
        average = f"On average {wording.amount(chances.average)}"
        if progress.score is None:
            yield f"{average}."
        elif roll.dice:
            total = progress.score.total
            chance = wording.percent(chances.of(lambda score: score.total >= total), roll)
            yield f"{average}; {wording.amount(total)} or more comes {chance} of the time."


def _span(at_least: float | None, at_most: float | None) -> str:
    if at_most is None:
        return f"{at_least:g} or more"
    return f"{at_most:g} or less" if at_least is None else f"From {at_least:g} to {at_most:g}"
