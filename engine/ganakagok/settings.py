"""The rules that a GM chooses, open and secret, and the numbers of the village and the spirits."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from engine.core.asks import Ask, Card, Choice, Number, Toggle, note
from engine.core.prompts import GM, Offer, dial, field, step
from engine.ganakagok import events, ids, sheets
from engine.ganakagok.deck import CARDS
from engine.ganakagok.rounds import CONDITIONS, MANA_SOURCES
from engine.ganakagok.state import MORNING, STAGES, AncientRule, FateRule, Saga

STAGE_RULES = {"2/1/1": "4 rounds", "3/2/1": "6 rounds", "counter": "Sun against Stars"}
NARRATORS = {
    "gm": "The GM",
    "titled": "A titled character",
    "mana": "Most Mana of the biggest pool",
}
FATES = {
    "named": "A named narrator",
    "ancestors": "Survival if the Ancestors lead",
    "sun": "Whoever masters the Sun",
    "custom": "The GM’s own",
}
MOST_MANA = 9999


def length_dial(saga: Saga) -> Offer[Saga]:
    """Set how the stages pass, before the game begins."""
    return dial(
        lambda stages: replace(saga, rules=replace(saga.rules, stages=stages)),
        Choice.of("Length", STAGE_RULES, saga.rules.stages),
        key="length",
    )


def offers(saga: Saga) -> Iterator[Offer[Saga]]:
    """Yield a field for each number of the world, and each open rule."""
    yield from _number_offers(saga)
    yield from _rule_offers(saga)


def secret_offers(saga: Saga) -> Iterator[Offer[Saga]]:
    """The GM gives the Ancient Ones' rule, and perhaps a Final Fate rule, unseen."""
    secrets = saga.secrets
    rule = secrets.ancient or AncientRule()
    asks = (
        Choice.of("When", list(CONDITIONS), rule.when),
        Number("They gain, in halves of N", -6, 6, rule.halves),
        Number("And on top of that", -20, 20, rule.flat),
        Choice.of("Taken from", MANA_SOURCES, rule.taken_from),
    )

    def ruled(when: str, halves: int, flat: int, taken_from: str) -> Saga:
        ancient = AncientRule(when, halves, flat, taken_from)
        return replace(saga, secrets=replace(secrets, ancient=ancient))

    title = "The Ancient Ones’ rule"
    key = "ancient-rule"
    if secrets.ancient:
        yield field(("Secrets", title), ruled, *asks, to=GM, private=True, key=key, on=ids.SECRETS)
    else:
        hint = "Due before the first round ends. N counts the players and you."
        yield step(title, ruled, *asks, to=GM, private=True, key=key, on=ids.SECRETS, hint=hint)
    yield field(
        ("Secrets", "A secret Final Fate rule"),
        lambda kind, words, used: replace(
            saga, secrets=replace(secrets, fate=FateRule(kind, words) if used else None)
        ),
        *_fate_asks(secrets.fate or saga.rules.fate),
        Toggle("In place of the open one", True),
        to=GM,
        private=True,
        key="fate-rule",
        on=ids.SECRETS,
    )


def _number_offers(saga: Saga) -> Iterator[Offer[Saga]]:
    yield field(
        ("Village", "Good Medicine"),
        lambda good: _edited(replace(saga, good=good), "village Good", good),
        Number("Good", 0, sheets.MOST_MEDICINE, saga.good),
        key=ids.VILLAGE_GOOD,
        on=ids.VILLAGE_GOOD,
    )
    yield field(
        ("Village", "Bad Medicine"),
        lambda bad: _edited(replace(saga, bad=bad), "village Bad", bad),
        Number("Bad", 0, sheets.MOST_MEDICINE, saga.bad),
        key=ids.VILLAGE_BAD,
        on=ids.VILLAGE_BAD,
    )
    yield field(
        ("Village", "The GM’s bad-luck cards"),
        lambda cards: _edited(replace(saga, bad_luck=cards), "the GM’s bad-luck cards", cards),
        Number("Cards", 0, sheets.MOST_CARDS, saga.bad_luck),
        key=ids.BAD_LUCK,
        on=ids.BAD_LUCK,
    )
    for spirit, pool in saga.pools.items():
        if pool.start is None:
            ask = Number("Change so far", -MOST_MANA, MOST_MANA, pool.change)
        else:
            ask = Number("Mana", -MOST_MANA, MOST_MANA, saga.mana(spirit))
        edit = partial(_pool_edited, saga, spirit, ask.value or 0)
        yield field(("Mana", spirit), edit, ask, key=ids.pool(spirit), on=ids.pool(spirit))
        if pool.issue:
            yield field(
                ("Mana", f"Issue of the {spirit}"),
                partial(_issue_edited, saga, spirit),
                Card("Card", value=pool.issue),
                key=f"issue/{spirit}",
                on=ids.pool(spirit),
            )


def _rule_offers(saga: Saga) -> Iterator[Offer[Saga]]:
    rules = saga.rules

    def ruled(what: str, now: str, **changes: Any) -> Saga:
        return _edited(replace(saga, rules=replace(rules, **changes)), what, now)

    yield field(
        ("Rules", "Stages"),
        lambda stages, progress: replace(
            ruled("the length", STAGE_RULES[stages], stages=stages), progress=progress
        ),
        Choice.of("Length", STAGE_RULES, rules.stages),
        Number("Rounds or advances in this stage", 0, 3, saga.progress),
        key="rules/stages",
        on=ids.STAGE,
    )
    yield field(
        ("Rules", "Who reads the stage cards"),
        lambda rule, titled: ruled("who reads the stage cards", "", narrator=rule, titled=titled),
        Choice.of("Narrator", NARRATORS, rules.narrator),
        Choice.of("Titled character", saga.names(), rules.titled),
        key="rules/narrator",
    )
    yield field(
        ("Rules", "Switches"),
        lambda gm, run_out: ruled(
            "the rules", "", ancestors_count_gm=gm, situations_deplete=run_out
        ),
        Toggle("The Ancestors’ N counts the GM", rules.ancestors_count_gm),
        Toggle("Situations’ pips run out", rules.situations_deplete),
        key="rules/switches",
    )
    if saga.stage < MORNING:
        yield field(
            ("Rules", "Stage and round"),
            lambda stage, number: _edited(
                replace(saga, stage=STAGES.index(stage), round=number),
                "the time",
                f"{stage}, round {number}",
            ),
            Choice.of("Stage", STAGES[:MORNING], STAGES[saga.stage]),
            Number("Round", 1, 99, saga.round),
            key="rules/stage",
            on=ids.STAGE,
        )
    if saga.phase not in ("morning", "told"):
        yield field(
            ("Rules", "Final Fate"),
            lambda kind, words: ruled("the Final Fate", FATES[kind], fate=FateRule(kind, words)),
            *_fate_asks(rules.fate),
            key="rules/fate",
        )


def _fate_asks(rule: FateRule) -> tuple[Ask, Ask]:
    return Choice.of("Rule", FATES, rule.kind), note("Narrator’s name, or your rule", rule.words)


def _edited(saga: Saga, what: str, now: str | int) -> Saga:
    return saga.with_events(events.EDITED(what=what, why=str(now)))


def _issue_edited(saga: Saga, spirit: str, card: str) -> Saga:
    after = saga.with_issue(spirit, card)
    return _edited(after, f"the issue of the {spirit}", f"the {CARDS[card].name}")


def _pool_edited(saga: Saga, spirit: str, was: int, mana: int) -> Saga:
    change = mana - was
    return _edited(saga.shifted(spirit, change), f"{spirit} {events.signed(change)}", "")
