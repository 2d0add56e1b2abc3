"""Plays the camera's part with the tracker's events alone, so that matching needs no pictures."""

import itertools
from dataclasses import replace

from device.table.readings.messages import Seen, Status
from vision.tracking import events

PICTURE = b"a JPEG"
ZONE_X_MM = {"description": 80, "risk": 90, "consequence": 500, "show": 510, None: 300}


class Reports:
    """Each method tells a simulated table of one thing, and returns the dice or card concerned."""

    def __init__(self, table):
        self.table = table
        self._ids = itertools.count(1)
        self.activity("still")
        self.tell(events.Surveyed(0, (), ()))

    def tell(self, *happenings, cause="watching"):
        self.table.handle(Seen(happenings, cause))

    def activity(self, activity):
        self.table.handle(Status(activity))

    def die(self, kind, value, x=250, sure=True, trouble=None):
        sure = sure and not trouble
        place = events.Place(x, 200, x, 200)
        half = "left" if x < 297 else "right"
        picture = None if sure else PICTURE
        return events.Die(next(self._ids), kind, value, sure, place, 16, 45, half, trouble, picture)

    def throw(self, kind, *values, **details):
        return self.throw_these(*(self.die(kind, value) for value in values), **details)

    def throw_these(self, *dice, tumbled=True, sides=(), astray=()):
        sure = tumbled and not astray and all(die.sure for die in dice)
        self.tell(events.Throw(0, dice, sure, 0, tumbled, sides, astray))
        return dice

    def place(self, kind, value):
        die = self.die(kind, value)
        self.tell(events.DiePlaced(0, die))
        return die

    def turn(self, die, value, sure=True):
        turned = replace(die, value=value, sure=sure, trouble=None)
        self.tell(events.DieTurned(0, turned, die.value))
        return turned

    def slide(self, die):
        slid = replace(die, place=replace(die.place, x_mm=die.place.x_mm + 10))
        self.tell(events.DieMoved(0, slid))
        return slid

    def remove(self, *dice):
        self.tell(*(events.DieRemoved(0, die) for die in dice))

    def lay(self, code, zone, sure=True):
        place = events.Place(ZONE_X_MM[zone], 130, 0, 0)
        card = events.Card(next(self._ids), code, sure, place, zone, picture=PICTURE)
        self.tell(events.CardLaid(0, card))
        return card

    def slide_card(self, card, zone):
        self.tell(events.CardMoved(0, replace(card, zone=zone), card.zone))

    def take_card(self, card):
        self.tell(events.CardRemoved(0, card))
