"""The networks, made of plain convolutions, which small processors run best."""

from torch import Tensor, nn

from vision.cards import inputs as cards
from vision.dice.inputs import KINDS, READINGS


def conv(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    layer = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.body = nn.Sequential(conv(width, width), conv(width, width))

    def forward(self, features: Tensor) -> Tensor:
        total: Tensor = features + self.body(features)
        return total


class Finder(nn.Module):
    """For each cell of 4 x 4 pixels: is a centre here, its offset in x and y, its log size."""

    def __init__(self, answers: int = 4) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(3, 16, 2, 4), conv(16, 32, 2, 4))
        self.coarse = nn.Sequential(conv(32, 56, 2), Residual(56), nn.ConvTranspose2d(56, 32, 2, 2))
        answer = nn.Conv2d(32, answers, 1)
        assert answer.bias is not None
        answer.bias.data[0] = -3  # nearly every cell is empty
        self.head = nn.Sequential(conv(32, 32), answer)

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        cells: Tensor = self.head(fine + self.coarse(fine))
        return cells


def _head(features: int, answers: int) -> list[nn.Module]:
    hidden = [nn.Linear(features, 160, bias=False), nn.BatchNorm1d(160), nn.ReLU()]
    return [nn.Flatten(), *hidden, nn.Linear(160, answers)]


def pose() -> nn.Module:
    """For a whole die: its kind; doubt; the offset of its top face in x and y; its log size."""
    return _of_48_pixels(4, len(KINDS) + 4)


def index() -> nn.Module:
    """For a card's corner, or a whole card: see `vision.cards.inputs.ANSWERS`."""
    return _of_48_pixels(3, sum(cards.ANSWERS))


def _of_48_pixels(planes: int, answers: int) -> nn.Module:
    return nn.Sequential(
        conv(planes, 24, 2, 4),
        conv(24, 48, 2),
        Residual(48),
        conv(48, 96, 2),
        Residual(96),
        conv(96, 128, 2),
        *_head(128 * 9, answers),
    )


def face(answers: int = len(KINDS) + READINGS) -> nn.Module:
    """For a top face: its kind, and what it reads."""
    return nn.Sequential(
        conv(3, 32, 2, 4),
        conv(32, 56, 2),
        Residual(56),
        conv(56, 96, 2),
        Residual(96),
        conv(96, 160, 2),
        *_head(160 * 9, answers),
    )
