"""Reads the text of a game file. A mistake is named with its key and its cure."""

import difflib
import re
import tomllib
from functools import lru_cache
from typing import Any, get_args

import msgspec
from msgspec import Struct, structs

from engine.core.asks import NAME_LENGTH, Text
from engine.core.dice import DIE_KINDS
from engine.core.errors import Refusal
from engine.core.lists import listed
from engine.open_table import ruleset
from engine.open_table.ruleset import Band, Roll, Ruleset, TrackerPlan

LONGEST = 16_000  # characters; every saved step holds a copy
SECTIONS: dict[str, type[Struct]] = {"rolls": Roll, "outcomes": Band, "trackers": TrackerPlan}
KEYWORDS = ("backdrop", "dice", "for", "kind", "read")  # their values may be in any case
KINDS = {kind.lower(): kind for kind in DIE_KINDS}

_WORDS = f"text in quotes, of 1 to {NAME_LENGTH} characters"
_SWITCH = "true or false, without quotes"
CURES = {
    "name": _WORDS,
    "words": _WORDS,
    "about": "text in quotes, of at most 200 characters",
    "version": f"{ruleset.VERSION}, without quotes",
    "backdrop": f"one of {', '.join(get_args(ruleset.Backdrop))}",
    "rolls": f"from 1 to {ruleset.MOST_ROLLS} sections, each headed [[rolls]]",
    "trackers": f"at most {ruleset.MOST_TRACKERS} sections, each headed [[trackers]]",
    "outcomes": f'a list of at most {ruleset.MOST_OUTCOMES}, like {{ from = 7, words = "Hit" }}',
    "dice": f'"any", or up to {ruleset.MOST_DICE} dice like "2d6", of {", ".join(DIE_KINDS)}',
    "read": f"one of {', '.join(get_args(ruleset.Reading))}",
    "threshold": "the lowest face that is a success, as a whole number",
    "target": f"a whole number from 1 to {ruleset.LARGEST_TARGET}",
    "from": f"a whole number from -{ruleset.LARGEST_TARGET} to {ruleset.LARGEST_TARGET}",
    "kind": f"one of {', '.join(get_args(ruleset.TrackerKind))}",
    "for": "one of table, players, gm",
    "start": "a whole number that the tracker can hold",
    "most": f"a whole number from 1 to {ruleset.LARGEST_COUNT}",
    "rungs": f'a list of 1 to {ruleset.MOST_STEPS} names, like ["Hurt", "Down"]',
    "segments": f"a whole number from 2 to {ruleset.MOST_STEPS}",
    "minutes": "a whole number from 1 to 720",
} | dict.fromkeys(("pool", "explode", "modifier", "advantage", "under", "success"), _SWITCH)


class BadGameFile(Refusal):
    """The file cannot be used, for the reason given."""


@lru_cache(maxsize=64)
def read(text: str) -> Ruleset:
    """Return what the text says, or raise `BadGameFile`. Nothing in it is run."""
    if len(text) > LONGEST:
        raise BadGameFile(f"A game file can be {LONGEST:,} characters at most.")
    try:
        fields = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        quotes = ' Use straight quotes (").' if re.search("[“”]", text) else ""
        raise BadGameFile(f"The TOML is not valid: {error}; mend that line.{quotes}") from error
    version = fields.get("version")
    if isinstance(version, int) and version > ruleset.VERSION:
        raise BadGameFile("It was written for a newer Vigil; upgrade this one.")
    try:
        rules = msgspec.convert(_tidied(fields, Ruleset, ""), Ruleset)
    except msgspec.ValidationError as error:
        path = str(error).rpartition("$.")[2].rstrip("`")
        raise _mistake(re.sub(r"\[(\d+)]", _counted_from_one, path)) from error
    for number, roll in enumerate(rules.rolls, 1):
        _check_roll(roll, f"rolls[{number}]")
    for number, plan in enumerate(rules.trackers, 1):
        _check_tracker(plan, f"trackers[{number}]")
    return rules


def _counted_from_one(index: re.Match[str]) -> str:
    return f"[{int(index[1]) + 1}]"


def _mistake(path: str, cure: str = "") -> BadGameFile:
    key = path.rpartition(".")[2].partition("[")[0]
    return BadGameFile(f"{path} must be {cure or CURES[key]}.")


def _tidied(table: dict[str, Any], shape: type[Struct], prefix: str) -> dict[str, Any]:
    """Return the table with its keys in lower case. Each must be known, and none missing."""
    fields = {field.encode_name: field for field in structs.fields(shape)}
    tidy: dict[str, Any] = {}
    for written, value in table.items():
        key = written.lower()
        if key in tidy:
            raise BadGameFile(f"{prefix}{key} is given twice; remove one.")
        if key not in fields:
            guess = difflib.get_close_matches(key, fields, 1)
            cure = f"change it to {guess[0]}" if guess else f"the keys are {', '.join(fields)}"
            raise BadGameFile(f"{prefix}{written[:NAME_LENGTH]} is not a key here; {cure}.")
        tidy[key] = _tidied_value(key, value, f"{prefix}{key}")
    for key, field in fields.items():
        if field.required and key not in tidy:
            raise BadGameFile(f"{prefix}{key} is missing; add it, as {CURES[key]}.")
    return tidy


def _tidied_value(key: str, value: object, path: str) -> object:
    match value:
        case list():
            items = enumerate(value, 1)
            return [_tidied_item(key, item, f"{path}[{number}]") for number, item in items]
        case str() if key == "dice":
            return _dice(value, path)
        case str() if key in KEYWORDS:
            return value.strip().lower()
        case str():
            try:
                return Text(path, longest=LONGEST, optional=True).check(value)
            except Refusal as refusal:
                raise BadGameFile(str(refusal)) from refusal
    return value


def _tidied_item(key: str, item: object, path: str) -> object:
    if key in SECTIONS and isinstance(item, dict):
        return _tidied(item, SECTIONS[key], f"{path}.")
    return _tidied_value(key, item, path) if isinstance(item, str) else item


def _dice(written: str, path: str) -> str:
    text = "".join(written.split()).lower()
    if text == "any":
        return text
    found = re.fullmatch(r"([0-9]{0,3})(d.+)", text)
    if not (found and found[2] in KINDS and 1 <= int(found[1] or 1) <= ruleset.MOST_DICE):
        raise _mistake(path)
    return f"{int(found[1] or 1)}{KINDS[found[2]]}"


def _check_roll(roll: Roll, path: str) -> None:
    _check_dice_suit(roll, path)
    if roll.read == "successes" and roll.threshold is None:
        raise BadGameFile(f"{path}.threshold is missing; add it, as {CURES['threshold']}.")
    if roll.threshold and roll.kind and roll.threshold not in DIE_KINDS[roll.kind].faces:
        raise _mistake(f"{path}.threshold", f"a face of a {roll.kind}")
    if roll.threshold and roll.read != "successes":
        raise _mistake(f"{path}.read", '"successes" for a roll with a threshold')
    if roll.explode and roll.read not in ("sum", "successes"):
        raise _mistake(f"{path}.read", '"sum" or "successes" for dice that explode')
    if roll.explode and roll.count > ruleset.MOST_EXPLODING_DICE:
        raise _mistake(f"{path}.dice", f"at most {ruleset.MOST_EXPLODING_DICE} if they explode")
    if roll.advantage and (roll.count != 1 or roll.pool or roll.explode or roll.read != "sum"):
        raise _mistake(f"{path}.advantage", "left out, unless the roll is the sum of one plain die")
    if roll.under and roll.target is None:
        raise BadGameFile(f"{path}.target is missing; add the number to roll under.")
    if roll.target and roll.outcomes:
        raise BadGameFile(f"{path} has both a target and outcomes; remove one.")
    for number, outcome in enumerate(roll.outcomes[1:], 2):
        lower = roll.outcomes[number - 2].least
        if outcome.least is None or (lower is not None and outcome.least <= lower):
            raise _mistake(f"{path}.outcomes[{number}].from", "higher than the one before it")


def _check_dice_suit(roll: Roll, path: str) -> None:
    if roll.read == "percentile":
        if roll.kind or roll.pool or roll.explode:
            raise BadGameFile(f"{path} is percentile; leave out its dice, pool and explode.")
        return
    wants = {"pool": roll.pool, "explode": roll.explode, "threshold": roll.threshold}
    if not roll.kind and (keys := [key for key, wanted in wants.items() if wanted]):
        raise _mistake(f"{path}.dice", f'such as "3d6" for a roll with {listed(keys)}')


def _check_tracker(plan: TrackerPlan, path: str) -> None:
    if plan.kind == "ladder" and not plan.rungs:
        raise _mistake(f"{path}.rungs")
    if plan.limit is not None and not 0 <= plan.start <= plan.limit:
        raise _mistake(f"{path}.start", f"from 0 to {plan.limit}")
