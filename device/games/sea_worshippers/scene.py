"""The Sea Worshippers: the tribe on the shore, and a tide that rises about them until midnight."""

from device.games.public import FAINT, GOLD, INK, BigMoment, Box, Scene, Showing, Stage
from device.games.sea_worshippers import moments, tide, tribe
from engine.core.lists import listed
from engine.core.pieces import Person

MOST_NAMED = 6  # of those who are away
MOST_RECENT = 3
MOON_ROOM = 250  # at the left of the sky, where no words go


class ShoreScene(Scene):
    """The time left stands in the sky, over the tribe."""

    def backdrop(self, stage: Stage, game: Showing) -> None:
        """Draw the shore, as far as the tide has come."""
        tide.backdrop(stage, game)

    def draw(self, stage: Stage, game: Showing) -> None:
        """Draw the tribe, the time left, and who is away."""
        figures = tide.shore_of(game).figures
        room = stage.room
        away = _away(game)
        if away:
            room, note = room.cut_bottom(44, 4)
        sky, beach = room.cut_top(room.h * (0.28 if len(figures) <= 20 else 0.23))
        with stage.gliding("tribe", beach):
            tribe.draw(stage, beach, figures, tide.risen(stage, game))
        with stage.gliding("sky", sky):
            stage.keep("sky", (game, sky), lambda: _draw_sky(stage, sky, game))
        if away:
            stage.text(f"Away tonight: {listed(away, MOST_NAMED)}", note, 32, INK, "serif", halo=1)

    def summary(self, stage: Stage, box: Box, game: Showing) -> None:
        """Draw the time left, over the headline."""
        clock, words = box.cut_top(box.h * 0.68, 4)
        _draw_time_or_banner(stage, clock, game)
        stage.text(game.outlook.headline, words, 40, FAINT, "serif", top=True)

    def moment(self, stage: Stage, game: Showing, moment: BigMoment) -> None:
        """Give a Burn, midnight, the count or a verdict its own picture."""
        moments.draw(stage, game, moment)


def _away(game: Showing) -> list[str]:
    people = (piece for piece in game.view.pieces if isinstance(piece, Person))
    return [person.title for person in people if person.status == "away"]


def _draw_sky(stage: Stage, sky: Box, game: Showing) -> None:
    recent = tide.shore_of(game).recent[-MOST_RECENT:]
    side = max(sky.w * 0.27, MOON_ROOM)
    _, rest = sky.cut_left(side if recent else MOON_ROOM)
    middle, right = rest.cut_right(side if recent else min(MOON_ROOM, sky.w * 0.1), 12)
    _draw_time_or_banner(stage, middle, game)
    for words, row in zip(recent, right.rows(MOST_RECENT, 0, 66), strict=False):
        stage.text(words, row, 34, INK, "serif", "right", halo=0.8)


def _draw_time_or_banner(stage: Stage, box: Box, game: Showing) -> None:
    shore = tide.shore_of(game)
    if game.time is None and shore.phase == "over":
        stage.text(shore.banner, box, 170, GOLD, "title", halo=1)
    elif game.time is None:
        stage.text(shore.banner or game.outlook.headline, box, 84, INK, "title", halo=1)
    elif not game.time.running:
        stage.text(f"Paused at {game.time}", box, 110, INK, "title", halo=1)
    elif tide.last_minute(game):
        stage.text(str(game.time.seconds), box, 220, GOLD, "title")
    else:
        stage.text(str(game.time), box, 220, INK, "title")
