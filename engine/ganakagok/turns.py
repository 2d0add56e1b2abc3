"""One turn, from the description card to the consequence."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Card, Choice, Dice, Number
from engine.core.errors import Refusal
from engine.core.lists import swapped
from engine.core.moment import Moment
from engine.core.prompts import GM, Offer, action, dial, field, step
from engine.ganakagok import dice, events, face_down, sources
from engine.ganakagok.deck import CARDS
from engine.ganakagok.state import ATTRIBUTES, SPIRITS, VILLAGE, Go, Saga, Turn

MOST_EXTRA_DICE = 20


def score(saga: Saga, turn: Turn) -> int:
    return saga[turn.who].attributes[turn.attribute or 0]


def dice_count(turn: Turn) -> int:
    added = sum(draw.points for draw in turn.draws if draw.for_dice)
    return (CARDS[turn.risk].strength if turn.risk else 0) + added + turn.extra_dice


def standing(saga: Saga, turn: Turn) -> dice.Sort:
    return dice.sort(turn.faces, score(saga, turn))


def pips_made(turn: Turn, who: str) -> int:
    going = turn.go and turn.go.who == who and dice.pips_between(turn.go.faces, turn.faces)
    return turn.pips.get(who, 0) + (going or 0)


def scene_offers(saga: Saga, turn: Turn) -> Iterator[Offer[Saga]]:
    name = saga[turn.who].name
    describe, description = partial(_described, saga, turn), Card("Description card", "description")
    if turn.description is None:
        yield step(
            f"{name}’s turn: lay the description card", describe, description, key="description"
        )
        return
    if turn.risk is None:
        yield step(
            "Lay the risk card", partial(_risked, saga, turn), Card("Risk card", "risk"), key="risk"
        )
    if turn.attribute is None:
        choose = partial(_staked, saga, turn)
        yield step(
            "Agree the stakes and the attribute",
            choose,
            _attribute_ask(saga, turn),
            to=turn.who,
            key="attribute",
        )
    yield step("Lay another description card", describe, description, key="description")
    yield _tackle_offer(saga, turn)


def _tackle_offer(saga: Saga, turn: Turn) -> Offer[Saga]:
    troubles = {t.id: t.name for t in saga.tabled if t.kind == "situation"}
    issues = {spirit: f"The issue of the {spirit}" for spirit in SPIRITS}
    matter = Choice.of(
        "What", {VILLAGE: "The village’s situation"} | troubles | issues, turn.tackling
    )
    return action(
        ("Tackle a situation or an issue",),
        partial(_tackled, saga, turn),
        matter,
        to=turn.who,
        key="tackle",
    )


def roll_offers(saga: Saga, turn: Turn, now: Moment) -> Iterator[Offer[Saga]]:
    left = dice_count(turn) - len(turn.faces)
    title = f"Throw {left} more" if turn.faces else f"Throw {left} d6"
    if not turn.faces:
        yield dial(
            lambda extra: replace(saga, turn=replace(turn, extra_dice=extra)),
            Number("Extra dice", 0, MOST_EXTRA_DICE, turn.extra_dice),
            to=turn.who,
            key="extra-dice",
        )
        hint = "Without a camera: throw, pip, and then enter the four groups."
        yield step(
            title, partial(_counted, saga, turn), *_group_asks(saga, turn), hint=hint, key="groups"
        )
        yield from sources.offers(saga, turn)
        yield _tackle_offer(saga, turn)
        yield field(
            ("This turn", "Risk card"),
            partial(_risked, saga, turn),
            Card("Card", value=turn.risk),
            key="turn/risk",
        )
    yield step(
        title,
        partial(_thrown, saga, turn),
        Dice("Dice", 6, left, "batch"),
        to=turn.who,
        key="throw",
    )
    rest = tuple(now.chance().choices(range(1, 7), k=left))
    unseen = replace(turn, in_tray=False)
    yield action(
        (f"Let Vigil roll the {left}",),
        partial(_thrown, saga, unseen, rest),
        to=turn.who,
        key="vigil-rolls",
    )


def pip_offers(saga: Saga, turn: Turn, go: Go) -> Iterator[Offer[Saga]]:
    moves = {
        f"{face}{to}": f"{face} to {to}"
        for face in sorted(set(turn.faces))
        for to in (face - 1, face + 1)
        if 1 <= to <= 6
    }
    pip = partial(_pipped, saga, turn)
    ending = Card("Consequence card", "consequence", early=False)
    if not turn.in_tray:
        yield step(
            "Pip the dice, then lay the consequence card", pip, Choice.of("Pip", moves), key="pip"
        )
    yield step(
        "Pip the dice, then lay the consequence card",
        partial(_ended, saga, turn),
        ending,
        key="consequence",
    )
    if turn.in_tray:
        lying = Dice("Dice", 6, len(turn.faces), "lying", turn.faces)
        yield step("The dice as they lie", partial(_turned, saga, turn), lying, key="lying")
        yield action(("Pip a die on the screen",), pip, Choice.of("Pip", moves), key="pip")
    if not go.over:
        name, acted = saga.names().get(go.who, "The GM"), sorted(go.faces) != sorted(turn.faces)
        yield step(
            f"{name} {'is done' if acted else 'passes'}",
            partial(_went, saga, turn, go),
            to=go.who,
            key="go",
        )
    yield from sources.offers(saga, turn)
    yield field(
        ("This turn", "The four groups"),
        partial(_counted, saga, turn),
        *_group_asks(saga, turn),
        key="turn/groups",
    )
    yield field(
        ("This turn", "Attribute"),
        lambda key: replace(saga, turn=replace(turn, attribute=ATTRIBUTES.index(key))),
        _attribute_ask(saga, turn),
        key="turn/attribute",
    )


def _attribute_ask(saga: Saga, turn: Turn) -> Choice:
    scores = zip(ATTRIBUTES, saga[turn.who].attributes, strict=True)
    return Choice.of(
        "Attribute", {a: f"{a} {n}" for a, n in scores}, ATTRIBUTES[turn.attribute or 0]
    )


def _group_asks(saga: Saga, turn: Turn) -> list[Number]:
    counts = zip(dice.GROUPS, standing(saga, turn), strict=True)
    return [Number(group, 0, dice_count(turn), count) for group, count in counts]


def _described(saga: Saga, turn: Turn, card: str) -> Saga:
    after = replace(saga, turn=replace(turn, description=card), shown=card)
    return after.with_events(events.SCENE(who=turn.who, card=card))


def _risked(saga: Saga, turn: Turn, card: str) -> Saga:
    after = replace(saga, turn=replace(turn, risk=card), shown=card)
    after = replace(after, phase="scene" if turn.attribute is None else "roll")
    return after.with_events(events.RISK(who=turn.who, card=card))


def _staked(saga: Saga, turn: Turn, attribute: str) -> Saga:
    after = replace(saga, turn=replace(turn, attribute=ATTRIBUTES.index(attribute)))
    return replace(after, phase="roll" if turn.risk else "scene")


def _tackled(saga: Saga, turn: Turn, matter: str) -> Saga:
    return face_down.turning_up(replace(saga, turn=replace(turn, tackling=matter)), matter)


def _thrown(saga: Saga, turn: Turn, faces: tuple[int, ...]) -> Saga:
    turn = replace(
        turn, faces=tuple(sorted(turn.faces + faces)), in_tray=turn.in_tray and not turn.faces
    )
    if len(turn.faces) < dice_count(turn):
        return replace(saga, turn=turn).with_events(events.BANKED(amount=len(faces)))
    sort = standing(saga, turn)
    lead = sort.advantage - sort.disadvantage
    reader = events.AHEAD
    if lead <= 0:
        reader = events.BEHIND if lead else events.LEVEL
    go = Go(GM if lead > 0 else turn.who, turn.faces)
    rolled = events.ROLLED(who=turn.who, faces=turn.faces)
    return replace(saga, phase="pips", turn=replace(turn, go=go)).with_events(
        rolled, reader(who=turn.who)
    )


def _counted(saga: Saga, turn: Turn, *counts: int) -> Saga:
    if sum(counts) != dice_count(turn):
        raise Refusal(f"Those add up to {sum(counts)} dice, and there are {dice_count(turn)}.")
    faces = dice.Sort(*counts).faces(score(saga, turn))
    after = replace(turn, faces=faces, go=Go(GM, faces, over=True), in_tray=True)
    return replace(saga, phase="pips", turn=after)


def _turned(saga: Saga, turn: Turn, faces: tuple[int, ...]) -> Saga:
    turn = replace(turn, faces=tuple(sorted(faces)))
    after = replace(saga, turn=turn)
    if turn.go and not turn.go.over:
        made, most = pips_made(turn, turn.go.who), sources.most_pips(saga, turn, turn.go.who)
        if made > most:
            return after.with_events(events.OVERSPENT(who=turn.go.who, amount=made, what=str(most)))
    return after


def _pipped(saga: Saga, turn: Turn, move: str) -> Saga:
    face, to = map(int, move)
    faces = swapped(turn.faces, turn.faces.index(face), to)
    return _turned(saga, turn, faces)


def _went(saga: Saga, turn: Turn, go: Go) -> Saga:
    circle = [GM, *saga.names()]
    acted = sorted(go.faces) != sorted(turn.faces)
    passes, anyone = (0 if acted else go.passes + 1), acted or go.anyone_acted
    over = passes >= len(circle) - anyone  # the last to act need not pass
    following = circle[(circle.index(go.who) + 1) % len(circle)]
    pips = turn.pips | {go.who: pips_made(turn, go.who)}
    turn = replace(turn, pips=pips, go=Go(following, turn.faces, passes, anyone, over))
    after = replace(saga, turn=turn)
    return after.with_events(events.ALL_PASSED()) if over else after


def _ended(saga: Saga, turn: Turn, card: str) -> Saga:
    sort = standing(saga, turn)
    told = {
        "player": events.CONSEQUENCE(who=turn.who, card=card, success=True),
        "gm": events.CONSEQUENCE(who=GM, card=card, success=False),
        "stasis": events.STASIS(card=card),
    }[sort.narrator]
    stasis = sort.narrator == "stasis"
    tackling = None if stasis else turn.tackling
    turn = replace(turn, consequence=card, good=sort.good, bad=sort.bad, tackling=tackling)
    budget = 0 if stasis else CARDS[card].strength
    return replace(saga, phase="medicine", turn=turn, shown=card, budget=budget).with_events(told)
