"""Who is playing, and whose turn it is."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Choice, Faces, Number, Text
from engine.core.lists import listed, require_unused, swapped, unused
from engine.core.moment import Moment
from engine.core.prompts import Folder, Offer, action, field, join, step
from engine.open_table import events, reading, trackers
from engine.open_table.state import OpenTable, Player

MOST_PLAYERS = 12
NAMES = (
    *("Red", "Blue", "Green", "Gold", "Violet", "Grey"),
    *("Amber", "Teal", "Rose", "Ivory", "Jet", "Copper"),
)


def next_offers(table: OpenTable) -> Iterator[Offer[OpenTable]]:
    """Offer the step that Next takes: passing the turn, or going last without a throw."""
    if len(table.players) < 2 or table.player is None:
        return
    if table.throwing_initiative:
        skip = partial(_with_initiative, table, 0)
        yield step(
            f"{table.player.name} goes last", skip, key="skip-initiative", to=table.player.id
        )
        return
    following = table.players[(table.turn + 1) % len(table.players)]
    yield step(f"Over to {following.name}", partial(_passed, table), key="next", to=table.player.id)


def offers(table: OpenTable, now: Moment) -> Iterator[Offer[OpenTable]]:
    """Offer to join, to leave, and to change the order of turns."""
    spare = unused(NAMES, table.names().values())
    if len(table.players) < MOST_PLAYERS:
        yield join(partial(_joined, table, now), Text("Name", spare[0], spare, remembered=True))
    if not table.players:
        return
    if len(table.players) > 1 and not table.throwing_initiative:
        begin = partial(_initiative_begun, table)
        yield action(("Players", "Throw for initiative"), begin, key="initiative")
        whose = Choice.of("Whose turn", table.names())
        yield action(
            ("Players", "Give the turn to"), partial(_given, table), whose, key="give-turn"
        )
    leaver = Choice.of("Who", table.names())
    yield action(("Players", "Someone leaves"), partial(_left, table), leaver, key="leave")
    for player in table.players:
        folder = Folder(player.id, player.name)
        editing = partial(field, to=player.id, on=player.id)
        name = Text("Name", player.name, spare, remembered=True)
        yield editing((folder, "Name"), partial(_renamed, table, player), name, key="name")
        if player.initiative is not None and not table.throwing_initiative:
            score = Number("Initiative", -99, 999, player.initiative)
            change = partial(_initiative_changed, table, player)
            yield editing((folder, "Initiative"), change, score, key="own-initiative")


def initiative_thrown(table: OpenTable, dice: Faces) -> OpenTable:
    """Return the table once the player whose turn it is has thrown for initiative."""
    return _with_initiative(table, sum(reading.worth(kind, face) for kind, face in dice))


def _at_turn(table: OpenTable, turn: int) -> OpenTable:
    table = replace(table, turn=turn, unfinished=None, fresh=False)
    return table.with_events(events.TURN(who=table.players[turn].id))


def _passed(table: OpenTable) -> OpenTable:
    if table.turn + 1 < len(table.players):
        return _at_turn(table, table.turn + 1)
    table = replace(table, round=table.round + 1)
    return _at_turn(table.with_events(events.ROUND(amount=table.round)), 0)


def _given(table: OpenTable, who: str) -> OpenTable:
    return _at_turn(table, list(table.names()).index(who))


def _initiative_begun(table: OpenTable) -> OpenTable:
    players = tuple(replace(player, initiative=None) for player in table.players)
    return _at_turn(replace(table, players=players, throwing_initiative=True), 0)


def _with_initiative(table: OpenTable, score: int) -> OpenTable:
    player = replace(table.players[table.turn], initiative=score)
    table = replace(table, players=swapped(table.players, table.turn, player))
    table = table.with_events(events.INITIATIVE(who=player.id, amount=score))
    return _next_to_throw(table)


def _next_to_throw(table: OpenTable) -> OpenTable:
    for turn, player in enumerate(table.players):
        if player.initiative is None:
            return _at_turn(table, turn)
    return _at_turn(_ordered(replace(table, throwing_initiative=False, round=1)), 0)


def _ordered(table: OpenTable) -> OpenTable:
    """Those who tie keep the order of their seats."""
    players = tuple(sorted(table.players, key=lambda player: -(player.initiative or 0)))
    order = listed([player.name for player in players], most=MOST_PLAYERS)
    return replace(table, players=players).with_events(events.ORDER(what=order))


def _initiative_changed(table: OpenTable, player: Player, score: int) -> OpenTable:
    playing = table.players[table.turn].id
    changed = swapped(table.players, table.players.index(player), replace(player, initiative=score))
    table = _ordered(replace(table, players=changed))
    return replace(table, turn=list(table.names()).index(playing))


def _joined(table: OpenTable, now: Moment, name: str) -> OpenTable:
    require_unused(name, table.names().values())
    player = Player(now.new_id(), name)
    own = trackers.planned(table.rules, "players", player.id)
    table = replace(table, players=(*table.players, player), trackers=table.trackers + own)
    return table.with_events(events.JOINED(who=player.id))


def _left(table: OpenTable, who: str) -> OpenTable:
    seat = list(table.names()).index(who)
    players = tuple(player for player in table.players if player.id != who)
    turn = table.turn - 1 if seat < table.turn else table.turn
    after = replace(
        table,
        players=players,
        turn=turn if turn < len(players) else 0,
        throwing_initiative=table.throwing_initiative and len(players) > 1,
        unfinished=None if seat == table.turn else table.unfinished,
        trackers=tuple(tracker for tracker in table.trackers if tracker.owner != who),
    ).with_events(events.LEFT(who=who))
    return _next_to_throw(after) if after.throwing_initiative else after


def _renamed(table: OpenTable, player: Player, name: str) -> OpenTable:
    require_unused(name, (other.name for other in table.players if other != player))
    players = swapped(table.players, table.players.index(player), replace(player, name=name))
    return replace(table, players=players).with_events(
        events.RENAMED(who=player.id, what=player.name)
    )
