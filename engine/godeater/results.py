"""After a roll: what follows from it, throwing it again, and putting it right."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.asks import Ask, Choice, Dice, Number
from engine.core.errors import Refusal
from engine.core.moment import Moment
from engine.core.prompts import ROOM, Offer, step
from engine.godeater import (
    events,
    harm,
    ids,
    items,
    odds,
    rolls,
    stakes,
    teaching,
    threats,
    throws,
)
from engine.godeater.entries import Purpose
from engine.godeater.ladder import FATAL
from engine.godeater.state import ABILITIES, Blow, Campaign, Result, Source


def steps(campaign: Campaign, result: Result) -> Iterator[Offer[Campaign]]:
    """Offer to pass the spotlight, and let a throw that comes soon repeat the roll."""
    roll = campaign.roll
    name = campaign.spotlight.name
    if roll.opposed:
        winner, _ = roll.winner_and_loser(result.success)
        title = f"What does {campaign[winner].name} win?"
        story = "Tell how it was won, and how the loser takes it."
    elif result.success:
        title = f"What does {name} achieve?"
        story = f"Tell how {name} does it, and what changes."
    else:
        title = f"What goes wrong for {name}?"
        story = "It need not be Harm: a loss or a hard choice will do."
    foes = campaign.foes()
    # Once its foe has fallen, or if it would use an Arcana up, the same roll is not a safe guess.
    repeats = roll.plain and (roll.against in foes or not roll.against)
    yield step(
        title,
        partial(rolls.passed_on, campaign),
        key="next-character",
        caption=rolls.next_caption(campaign),
        hint="Another throw repeats it, with no spend." if repeats else "",
        why=result.why,
        story=story,
        terms=("Harm",),
        help=teaching.RESULT_HELP,
    )
    if repeats:
        yield step(
            "The same roll again",
            partial(_repeated, campaign),
            key="repeat",
            to=campaign.spotlight.id if result.success else ROOM,  # after a failure, the GM speaks
            on=ids.ROLL,
            implied=True,
            implied_within=rolls.SECONDS_IN_A_FIGHT if foes else rolls.SECONDS_AFTER_A_ROLL,
        )


def resting_offer(campaign: Campaign) -> Offer[Campaign]:
    """Offer to clear the result away, with no other roll called."""
    clear = campaign.with_roll_cleared
    return ids.ON_THE_ROLL.action("Back to the story", clear, key="carry-on", at_hand=True)


def consequence_offers(campaign: Campaign, result: Result) -> Iterator[Offer[Campaign]]:
    """Offer Harm to whoever lost. It is never automatic."""
    roll = campaign.roll
    winner, loser = roll.winner_and_loser(result.success)
    only_defended = any(side.who == winner and side.purpose == "defence" for side in roll.sides)
    if roll.casting or only_defended or loser not in campaign.targets():
        return
    at_hand = ids.ON_THE_ROLL.within(at_hand=True, likely=4)
    if not result.harm_dealt:
        source: Source = "weapon" if winner in campaign.rollers() else "attack"
        for level in range(1, FATAL):
            blow = Blow(loser, level, source, winner)
            yield harm.blow_offer(campaign, blow, at_hand.within(key="deal"))
    if foe := campaign.foes().get(loser):
        settle = partial(threats.overcome, campaign, foe)
        hint = "Beaten, tricked or left behind: it is no threat now."
        yield at_hand.action(f"{foe.name} is overcome", settle, key="settle-threat", hint=hint)


def correcting_offers(campaign: Campaign, now: Moment) -> Iterator[Offer[Campaign]]:
    """Offer to change the dice that were taken, and who threw them for what."""
    roll = campaign.roll
    again = ids.ON_THE_ROLL.within(caption="Judge it again", corrects=True)
    if roll.plain and roll.result:
        side = roll.sides[0]
        rollers = {one.id: one.name for one in campaign.rollers().values()}
        asks: list[Ask] = [
            Choice.of("Who", rollers, side.who),
            Choice.of("Ability", ABILITIES, ABILITIES[side.ability]),
            Number("DR", 1, stakes.HIGHEST_DR, roll.dr),
            Number("Points spent", 0, odds.MOST_SPENT, side.spend),
            Choice.of("For", stakes.PURPOSES, side.purpose),
        ]
        if len(campaign.foes()) > 1 and roll.against in campaign.foes():
            foes = {foe.id: foe.name for foe in campaign.foes().values()}
            asks.append(Choice.of("Against", foes, roll.against))
        title, reassign = "Change who rolled, or for what", partial(_reassigned, campaign)
        hint = "The same dice are judged again, and any points go back."
        yield again.action(title, reassign, *asks, key="correct-roll", hint=hint)
    if thrown := [throw for side in roll.sides for throw in side.throws]:
        correct = partial(_dice_corrected, campaign, now)
        yield again.action("Correct a die", correct, *map(_as_ask, thrown), key="correct-dice")


def _repeated(campaign: Campaign) -> Campaign:
    roll = campaign.roll
    side = replace(roll.sides[0], spend=0, throws=(), worn_off=())
    return campaign.with_roll(replace(roll, sides=(side,), called=True, result=None))


def _as_ask(throw: tuple[int, ...]) -> Ask:
    if len(throw) == 1:
        return Number("Total", 2, 20, throw[0])
    return Dice("Dice", 10, 2, value=throw)


def _reassigned(
    campaign: Campaign,
    who: str,
    ability: str,
    dr: int,
    spend: int,
    purpose: Purpose,
    against: str = "",
) -> Campaign:
    unpaid = throws.refunded(campaign)
    roll = unpaid.roll
    side = replace(
        roll.sides[0], who=who, ability=ABILITIES.index(ability), spend=spend, purpose=purpose
    )
    if spend > (most := odds.most_spend(unpaid, side)):
        raise Refusal(f"{campaign[who].name} could have spent {most} {ability} at most.")
    against = against or roll.against
    if against != roll.against and dr == roll.dr:
        dr = campaign.foes()[against].dr
    tiers = tuple(tier for tier in roll.tiers if tier > dr)
    roll = replace(roll, sides=(side,), dr=dr, tiers=tiers, against=against)
    return _judged_again(campaign, unpaid.with_roll(roll))


def _dice_corrected(campaign: Campaign, now: Moment, *values: int | tuple[int, ...]) -> Campaign:
    was = campaign.roll.result
    unpaid = throws.refunded(campaign) if was else campaign
    corrected = (value if isinstance(value, tuple) else (int(value),) for value in values)
    sides = tuple(
        replace(side, throws=tuple(next(corrected) for _ in side.throws))
        for side in unpaid.roll.sides
    )
    after = _judged_again(campaign, unpaid.with_roll(replace(unpaid.roll, sides=sides)))
    casting = campaign.roll.casting
    if casting is None or was is None:
        return after
    succeeds = after.roll.result is not None and after.roll.result.success
    if was.success and not succeeds:
        raise Refusal(f"{casting.entry.name} has taken effect. Undo the throw, and enter it again.")
    if succeeds and not was.success:
        return items.cast(after, casting, now, success=True)
    return after


def _judged_again(campaign: Campaign, unpaid: Campaign) -> Campaign:
    """What has befallen the loser stays, so only Back can then change who won and who lost."""
    after = throws.resolved(unpaid.with_events(events.PUT_RIGHT()))
    was, result = campaign.roll.result, after.roll.result
    if was is None:
        return after
    winner, loser = campaign.roll.winner_and_loser(was.success)
    is_gone = bool(loser) and loser not in {**campaign.foes(), **campaign.rollers()}
    if not (was.harm_dealt or is_gone):
        return after
    if result is None or after.roll.winner_and_loser(result.success) != (winner, loser):
        raise Refusal("That changes who won. Undo what befell the loser, and then correct it.")
    return after.with_roll(replace(after.roll, result=replace(result, harm_dealt=was.harm_dealt)))
