"""Before any game is open: a lamp kept burning."""

from device.screen import land
from device.screen.land import GROUND
from device.screen.painter import FAINT, GOLD, INK, Box, Painter


def backdrop(paint: Painter) -> None:
    """Paint a candle on a hill."""
    paint.gradient(Box(0, 0, paint.whole.w, GROUND), [(6, 9, 22), (14, 22, 48), (30, 38, 66)])
    land.stars(paint, 120, lowest=230)
    land.ridge(paint, 3, 700, 26, (16, 22, 40))
    x = 300
    paint.glow((x, 410), 330, (150, 96, 30))
    paint.plate(Box(x - 38, 480, 76, 300), (226, 212, 184), radius=10)
    for size, colour in ((1.0, (255, 168, 60)), (0.62, GOLD), (0.3, (255, 250, 230))):
        half = [
            (34 * size * (t * (1 - t) ** 2 * 6.75) ** 0.75, 472 - 150 * size * t)
            for t in (n / 20 for n in range(21))
        ]
        paint.polygon(
            [(x + dx, y) for dx, y in half] + [(x - dx, y) for dx, y in half[::-1]], colour
        )
    land.ridge(paint, 5, 760, 14, (10, 14, 26))


def draw(paint: Painter, stage: Box) -> None:
    """Write the name and the motto."""
    left = min(stage.w * 0.42, 560)
    name, motto = Box(left, 270, stage.x + stage.w - left, 370).cut_top(250)
    paint.text("Vigil", name, 200, INK, "title", "left")
    paint.text(
        "Roll your own dice. It keeps watch.",
        motto._replace(h=60),
        48,
        FAINT,
        "serif",
        "left",
        top=True,
    )
