"""A bar chart of how often each face has come up."""

from collections.abc import Sequence

from device.screen.box import Box
from device.screen.colours import FAINT, GOLD, INK
from device.screen.stage import Stage


def draw(stage: Stage, box: Box, bars: Sequence[tuple[str, int]]) -> None:
    """Draw each label's count, and a line where an even spread would lie."""
    stage.plate(box)
    chart = box.inset(36, 20)
    chart = chart.centred(min(chart.w, 190 * len(bars)), chart.h)
    plot, labels = chart.cut_bottom(60, 6)
    figures, plot = plot.cut_top(44, 8)
    counts = [count for _, count in bars]
    scale = plot.h / max(*counts, 1)
    floor = plot.y + plot.h
    columns = zip(bars, plot.columns(len(bars), 12), labels.columns(len(bars), 12), strict=True)
    for (label, count), column, below in columns:
        top = floor - count * scale
        stage.place(None, Box(column.x, top, column.w, count * scale), tint=GOLD)
        stage.text(str(count), figures._replace(x=column.x, w=column.w), 32, FAINT)
        stage.text(label, below, 44, INK, "bold")
    even = floor - sum(counts) / len(counts) * scale
    stage.place(None, Box(plot.x, even - 1.5, plot.w, 3), tint=INK, alpha=0.6)
