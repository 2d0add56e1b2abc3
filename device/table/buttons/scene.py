"""The cursor on the scene, with no page open.

Minus and Plus go round one ring: what is at hand, and then the pieces. A dial or the step's form
can be *held*, and Minus and Plus then turn its wheel.
"""

from dataclasses import dataclass, replace

from device.table.buttons.face import Cell, Face
from device.table.buttons.form import Form
from device.table.buttons.keys import (
    Become,
    Key,
    Keys,
    Page,
    Refuse,
    Send,
    form_keys,
    sending,
    turning,
    walking,
)
from device.table.buttons.pages import choosing
from device.table.buttons.rows import Row, kind_of
from device.table.buttons.situation import Situation
from device.table.intents import OWN
from engine.core.asks import Card
from engine.core.prompts import Prompt

MOST_HABITS = 8


@dataclass(frozen=True)
class Scene(Page):
    """Where the cursor is. Back steps out of what a person took hold of, and otherwise undoes."""

    ring: tuple[Row, ...] = ()
    lit: int = 0
    holds: bool = False
    moved: bool = False  # a person put the cursor here, since the last step
    left: str = ""  # the key of the wheel that Select has just gone on from
    form: Form | None = None  # the step's, as far as it is filled in
    sent: Prompt | None = None  # by the buttons, since it last settled
    again: str = ""  # the key of the action just taken, which stays at hand
    habits: tuple[str, ...] = ()
    position: object = None
    step: str = ""  # the id of the step at that position

    @property
    def row(self) -> Row | None:
        """What is lit."""
        return self.ring[self.lit] if self.ring else None

    @property
    def held_form(self) -> Form | None:
        """The step's form, if the cursor is inside it."""
        holds_it = self.holds and self.form and self.row and self.row.key == self.form.prompt.key
        return self.form if holds_it else None

    def after_sending(self, prompt: Prompt, situation: Situation) -> "Scene":
        """Return it once the buttons have answered this prompt."""
        if prompt.at_hand:  # it says nothing of what is wanted from a menu
            return replace(self, sent=prompt)
        place = situation.places.get(prompt.on)
        latest = kind_of(prompt, place[0].title if place else "")
        habits = (*(kind for kind in self.habits if kind != latest), latest)
        return replace(self, sent=prompt, habits=habits[-MOST_HABITS:])

    def settled(self, situation: Situation) -> "Scene":
        """Take up newer prompts. What is half entered stays, as long as its question does."""
        step = situation.step.id if situation.step else ""
        has_moved_on = situation.position != self.position
        lit = self.row.prompt if self.row else None
        is_stale = has_moved_on or self._is_outdone(lit, situation)
        if self.sent and has_moved_on:
            scene, wanted = self._after_its_own(self.sent, situation)
        elif self.row and step == self.step and (self.moved or not is_stale):
            scene, wanted = self, self.row.key
        else:
            scene, wanted = replace(self, again=""), ""
        scene = replace(
            scene,
            ring=_ring(situation, scene.again),
            left="" if has_moved_on else self.left,
            form=self._form(situation),
            sent=None,
            position=situation.position,
            step=step,
        )
        keys = [row.key for row in scene.ring]
        return replace(scene, lit=keys.index(wanted)) if wanted in keys else scene._at_the_start()

    def keys(self, situation: Situation) -> Keys:
        keys = self._onward_key(situation)
        if situation.back:
            keys["back"] = Key(situation.back.title, Send(situation.back))
        row = self.row
        if row is None:
            return keys
        if self.holds:
            return self._held_keys(situation, row, keys)
        for index, wheel in enumerate(self.ring if self.left else ()):
            if wheel.key == self.left:  # one Select too many must not make Back an undo
                keys["back"] = Key(f"Back to {wheel.label}", Become(self._at(index, holds=True)))
        if len(self.ring) > 1:
            keys |= walking(lambda by: self._at((self.lit + by) % len(self.ring)))
        select = self._select_key(row)
        if row.prompt and self._only_waits(situation):  # nothing else says what it would do
            select = select._replace(caption=row.rows[0].rows[0].label)
        return keys | {"select": select}

    def _onward_key(self, situation: Situation) -> Keys:
        """Return Next. Where it has a step of its own, it leaves an untouched form alone."""
        onward = situation.onward
        if onward and not (self.form and self.form.changed):
            return {"next": Key(onward.caption or onward.title, Send(onward))}
        if self.form:
            return {"next": sending(self.form, "Enter")}
        options = [row for row in self.ring if row.option is not None]
        chosen = next(filter(_is_default, options), None)
        if self.row in options and (chosen or self.moved):  # with no default, Next does not guess
            chosen = self.row
        if chosen:
            key = self._select_key(chosen)
            return {"next": key if chosen is self.row else key._replace(caption=chosen.label)}
        return {}

    def face(self, situation: Situation) -> Face:
        step = situation.step
        if step:
            face = Face(step.title, self._hint(situation, step), why=step.why)
        elif situation.at_hand:
            face = Face("What now?")
        else:
            face = Face("The game is over", "Start another from the Menu.")
        row = self.row
        if row is None:
            return face
        lit = row.option if row.option in situation.places else row.piece
        face = replace(face, lit=lit or (row.prompt.on if row.prompt else ""))
        if not self.holds:
            shown = None if self._only_waits(situation) else row
            return replace(face, items=tuple(one.cell(one is shown) for one in self.ring))
        dials: list[Cell] = []
        for dial in situation.dials:
            dials += Form.of(dial).cells(focused=dial.key == row.key)
        if form := self.held_form:
            face = form.shown(face, situation.places)
            return face if face.items else replace(face, cells=(*dials, *face.cells))
        return replace(face, cells=(*dials, *(self.form.cells(False) if self.form else ())))

    def _only_waits(self, situation: Situation) -> bool:
        """Whether it rests on a piece that nobody has moved it to, while a step is asked for."""
        return bool(situation.step and self.row and self.row.piece and not self.moved)

    def _after_its_own(self, sent: Prompt, situation: Situation) -> tuple["Scene", str]:
        """Return it after a step that the buttons made, and the key of any row to stay on.

        A dial stays held, an edit leaves the light where a person put it,
        and an action stays at hand.
        """
        lit = self.row.key if self.row else ""
        if sent.role == "dial":
            return replace(self, moved=False), lit
        scene = replace(self, holds=False, moved=False, again="")
        if sent.key.startswith(OWN):
            return scene, sent.key if sent.at_hand else ""
        if (sent.role == "step" and not sent.at_hand) or self._is_outdone(sent, situation):
            return scene, ""
        if sent.role == "field":
            return scene, lit if self.moved else ""
        return replace(scene, again=sent.key), sent.key

    def _form(self, situation: Situation) -> Form | None:
        step = situation.to_fill
        if step is None or any(row.option is not None for row in situation.at_hand):
            return None
        if self.form and self.form.prompt.id == step.id:
            return self.form.refreshed(step)
        return Form.of(step)

    def _is_outdone(self, prompt: Prompt | None, situation: Situation) -> bool:
        """Whether something likelier than this has just come to hand, such as a new question."""
        known = {row.key for row in self.ring}
        likely = prompt.likely if prompt else 0
        return any(
            row.key not in known and (row.likely > likely or row.prompt is situation.to_fill)
            for row in situation.at_hand
        )

    def _at_the_start(self) -> "Scene":
        """Light the likeliest row. Of equals that is a wheel, which is held, or what is at hand."""
        ring = self.ring
        scene = replace(self, lit=0, again="", holds=False, moved=False)
        if not ring:
            return scene
        wheels = [row for row in ring if self._turns(row)]
        hand = [row for row in ring if not row.piece]
        is_asking = self.form or any(row.option is not None for row in hand)
        pieces = () if is_asking else ring[-1:]  # none comes before the step's own question
        start = max([*wheels, *hand[:1], *pieces], key=lambda row: row.likely)
        if start.option is not None:
            start = next(filter(_is_default, ring), start)
        form = self.form and replace(self.form, at=0)
        return replace(scene, lit=ring.index(start), holds=self._turns(start), form=form)

    def _at(self, index: int, holds: bool = False) -> "Scene":
        return replace(self, lit=index, holds=holds, moved=True, left="")

    def _turns(self, row: Row) -> bool:
        if self.form and row.key == self.form.prompt.key:
            return True
        return row.prompt is not None and row.prompt.role == "dial"

    def _select_key(self, row: Row) -> Key:
        if row.prompt and row.option is not None:
            if reason := dict(row.choice.barred).get(row.option):
                return Key("", Refuse(reason))
            return Key(row.prompt.caption or "Choose", Send(row.prompt, [row.option]))
        if not self._turns(row):
            return choosing(row, (), self.habits)
        scene = self._at(self.lit, holds=True)
        if form := scene.held_form:  # whoever takes hold of it means to send it
            scene = replace(scene, form=replace(form, at=0, changed=form.changed | {0}))
        return Key("Change", Become(scene))

    def _held_keys(self, situation: Situation, row: Row, keys: Keys) -> Keys:
        """Select goes on through the dials and the form, and then out to the rest of the ring."""
        by_key = {one.key: index for index, one in enumerate(self.ring)}
        turning_prompts = (*situation.dials, *([self.form.prompt] if self.form else []))
        wheels = [by_key[prompt.key] for prompt in turning_prompts]
        place = wheels.index(self.lit)
        if self.moved and place:
            keys["back"] = Key("Previous", Become(self._at(wheels[place - 1], holds=True)))
        elif self.moved and len(self.ring) > len(wheels):
            form = self.form and Form.of(self.form.prompt)
            keys["back"] = Key("Close", Become(replace(self._at(self.lit), form=form)))

        others = [index for index in range(len(self.ring)) if index not in wheels]
        form = self.held_form
        if place + 1 < len(wheels):
            following = wheels[place + 1]
            keys["select"] = Key(self.ring[following].label, Become(self._at(following, True)))
        elif form and None not in form.values and (form.changed or not others):
            keys["select"] = sending(form, "Enter")
        elif others:
            likeliest = others[-1] if self.ring[others[0]].piece else others[0]
            out = replace(self._at(likeliest), left=row.key)
            keys["select"] = Key("To the scene", Become(out))
        elif len(wheels) > 1 or (form and form.at):
            first = replace(self._at(wheels[0], True), form=self.form and replace(self.form, at=0))
            keys["select"] = Key("To the first", Become(first))

        if form:
            return form_keys(form, lambda newer: replace(self, form=newer), keys)
        assert row.prompt
        dial = Form.of(row.prompt)
        turns = turning(dial, lambda turned: Send(turned.prompt, turned.values))
        at_its_end = Send(row.prompt, dial.values)
        return keys | {button: key for button, key in turns.items() if key.effect != at_its_end}

    def _hint(self, situation: Situation, step: Prompt) -> str:
        hint = step.hint or (situation.onward.hint if situation.onward else "")
        match step.asks:
            case (Card() as card,) if not hint and self.form is None:
                return f"In the mat’s {card.zone.title()} zone."
            case (Card(),) if not hint:
                return "Set its rank and suit."
        return hint


def _ring(situation: Situation, again: str) -> tuple[Row, ...]:
    ring = (*situation.at_hand, *situation.on_the_scene)
    if again and all(row.key != again for row in ring):
        for prompt in situation.prompts:
            if prompt.key == again:
                return Row(again, prompt.title, prompt.likely, prompt), *ring
    return ring


def _is_default(row: Row) -> bool:
    return row.option is not None and row.option == row.choice.value
