"""The pin table and the wiring picture of hardware.md: `python -m device.hardware.wiring`."""

from pathlib import Path

from msgspec import structs

from device.settings import Pins
from device.table.buttons.names import BUTTONS

_HEADER = """3V3 5V  2 5V  3 GND  4 14  GND 15  17 18  27 GND  22 23  3V3 24  10 GND
             9 25  11 8  GND 7  0 1  5 GND  6 12  13 GND  19 16  26 20  GND 21"""
HEADER = [f"GPIO{name}" if name.isdigit() else name for name in _HEADER.split()]
ROW = 34


def table(pins: Pins) -> str:
    lines = ["| Part | BCM pin | Header pin |", "|---|---|---|"]
    for name, pin in structs.asdict(pins).items():
        lines.append(f"| {_part(name)} | {pin} | {HEADER.index(f'GPIO{pin}') + 1} |")
    return "\n".join(lines) + "\n"


def diagram(pins: Pins) -> str:
    parts = {f"GPIO{pin}": name for name, pin in structs.asdict(pins).items()}
    bottom = 60 + ROW * 20
    shapes = [
        '<rect width="900" height="800" fill="white"/>',
        f'<rect x="412" y="42" width="76" height="{ROW * 20 + 2}" rx="8" fill="#222"/>',
        _text(450, 26, "The Pi’s header, with the USB sockets at the bottom"),
        f'<path d="M30 200V{bottom + 10}H870V200" stroke="#222" stroke-width="3" fill="none"/>',
        _text(450, bottom + 36, "Ground rail. Each LED’s long leg faces its resistor."),
    ]
    for index, label in enumerate(HEADER):
        side, y = 1 if index % 2 else -1, 60 + ROW * (index // 2)
        name, grounded = parts.get(label), index == 38
        fill = "#fc6" if name or grounded else "#999"
        shapes.append(f'<circle cx="{450 + side * 18}" cy="{y}" r="13" fill="{fill}"/>')
        shapes.append(_text(450 + side * 18, y + 5, str(index + 1)))
        shapes.append(_text(450 + side * 72, y - (5 if name or grounded else -5), label))
        if name or grounded:
            colour = "#222" if grounded else "#15a" if name in BUTTONS else "#b31"
            symbol = "h382" if grounded else _SWITCH if name in BUTTONS else _LED
            place = f"translate({450 + side * 38} {y}) scale({side} 1)"
            style = f'stroke="{colour}" stroke-width="2" fill="none"'
            shapes.append(f'<path transform="{place}" d="M0 0{symbol}" {style}/>')
        if name:
            shapes.append(_text(450 + side * 345, y - 6, _part(name)))
            shapes += [] if name in BUTTONS else [_text(450 + side * 178, y + 5, "470 Ω")]
    head = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 900 800" font-family="sans-serif"'
    return "\n".join([f'{head} font-size="14" text-anchor="middle">', *shapes, "</svg>\n"])


_SWITCH = "h190l32 -13m2 13h158"
_LED = "h112v-10h56v20h-56v-10m56 0h36v-10l20 10l-20 10v-10m20 -10v20m0 -10h158"


def _part(name: str) -> str:
    return f"{name.title().replace('Ladder', 'Ladder ')} {'button' if name in BUTTONS else 'LED'}"


def _text(x: int, y: int, words: str) -> str:
    return f'<text x="{x}" y="{y}">{words}</text>'


if __name__ == "__main__":
    Path("docs/wiring.svg").write_text(diagram(Pins()))
    print(table(Pins()), end="")
