"""The rules that a GM chooses, open and secret, and the numbers of the metaplot."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Ask, Card, Choice, Number, Toggle, note
from engine.core.prompts import GM, Offer, dial, field, step
from engine.ganakagok.rounds import CONDITIONS, SOURCES
from engine.ganakagok.state import MORNING, SPIRITS, STAGES, AncientRule, FateRule, Rules, Saga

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


def stage_dial(saga: Saga) -> Offer[Saga]:
    return dial(
        lambda stages: replace(saga, rules=replace(saga.rules, stages=stages)),
        Choice.of("Length", STAGE_RULES, saga.rules.stages),
        key="length",
    )


def offers(saga: Saga) -> Iterator[Offer[Saga]]:
    rules = saga.rules

    def ruled(changed: Rules) -> Saga:
        return replace(saga, rules=changed)

    yield field(
        ("Rules", "Stages"),
        lambda stages, progress: replace(ruled(replace(rules, stages=stages)), progress=progress),
        Choice.of("Length", STAGE_RULES, rules.stages),
        Number("Rounds or advances in this stage", 0, 3, saga.progress),
        key="rules/stages",
    )
    yield field(
        ("Rules", "Who reads the stage cards"),
        lambda narrator, titled: ruled(replace(rules, narrator=narrator, titled=titled)),
        Choice.of("Narrator", NARRATORS, rules.narrator),
        Choice.of("Titled character", saga.names(), rules.titled),
        key="rules/narrator",
    )
    yield field(
        ("Rules", "Switches"),
        lambda gm, deplete: ruled(
            replace(rules, ancestors_count_gm=gm, situations_deplete=deplete)
        ),
        Toggle("The Ancestors’ N counts the GM", rules.ancestors_count_gm),
        Toggle("Situations’ pips run out", rules.situations_deplete),
        key="rules/switches",
    )
    if saga.phase != "morning":
        yield field(
            ("Rules", "Final Fate"),
            lambda *values: ruled(replace(rules, fate=FateRule(*values))),
            *_fate_asks(rules.fate),
            key="rules/fate",
        )
        yield field(
            ("Rules", "Stage and round"),
            lambda stage, number: replace(saga, stage=STAGES.index(stage), round=number),
            Choice.of("Stage", STAGES[: max(MORNING, saga.stage + 1)], STAGES[saga.stage]),
            Number("Round", 1, 99, saga.round),
            key="rules/stage",
        )
    luck = Number("Cards", 0, 52, saga.bad_luck)
    yield field(
        ("Village", "The GM’s bad-luck cards"),
        lambda n: replace(saga, bad_luck=n),
        luck,
        key="bad-luck-cards",
    )
    for spirit in SPIRITS:
        pool = saga.pools[spirit]
        shown = pool.change if pool.start is None else saga.mana(spirit) or 0
        ask = Number("Change so far" if pool.start is None else "Mana", -9999, 9999, shown)
        yield field(
            ("Mana", spirit), partial(_pool_edited, saga, spirit, shown), ask, key=f"pool/{spirit}"
        )
        if pool.issue:
            issue = Card("Card", value=pool.issue)
            yield field(
                ("Mana", f"Issue of the {spirit}"),
                partial(_issue_edited, saga, spirit),
                issue,
                key=f"issue/{spirit}",
            )


def secret_offers(saga: Saga) -> Iterator[Offer[Saga]]:
    secrets = saga.secrets
    rule = secrets.ancient or AncientRule()
    asks = (
        Choice.of("When", list(CONDITIONS), rule.when),
        Number("They gain, in halves of N", -6, 6, rule.halves),
        Number("And on top of that", -20, 20, rule.flat),
        Choice.of("Taken from", SOURCES, rule.taken_from),
    )

    def ruled(when: str, halves: int, flat: int, taken_from: str) -> Saga:
        return replace(
            saga, secrets=replace(secrets, ancient=AncientRule(when, halves, flat, taken_from))
        )

    title = "The Ancient Ones’ rule"
    if secrets.ancient:
        yield field(("Secrets", title), ruled, *asks, to=GM, private=True, key="ancient-rule")
    else:
        hint = "Due before the first round ends. These figures are the rulebook’s sample."
        yield step(title, ruled, *asks, to=GM, private=True, hint=hint, key="ancient-rule")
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
    )


def _fate_asks(rule: FateRule) -> tuple[Ask, Ask]:
    return Choice.of("Rule", FATES, rule.kind), note("Narrator’s name, or your rule", rule.words)


def _issue_edited(saga: Saga, spirit: str, card: str) -> Saga:
    return replace(saga, pools=saga.pools | {spirit: replace(saga.pools[spirit], issue=card)})


def _pool_edited(saga: Saga, spirit: str, was: int, mana: int) -> Saga:
    return saga.shifted(spirit, mana - was)
