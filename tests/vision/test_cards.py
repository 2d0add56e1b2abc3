from dataclasses import replace

import cv2
import numpy as np
import pytest

from device.fonts import FONTS
from device.simulator.props import DESIGN
from vision.cards.reader import CardReader, CardReading
from vision.dice.reader import D6_AND_D10, DiceReader, DieReading
from vision.nets.crops import turning
from vision.photo_reader import PhotoReader
from vision.proportions import likely_cards
from vision.render import cards
from vision.render.markings import lettering


@pytest.fixture(scope="module")
def reader():
    return CardReader()


def table(*laid, shade=0.3):
    """Each is a picture, a place and an angle."""
    canvas = np.full((700, 900, 3), shade, np.float32)
    for picture, at, angle in laid:
        place = np.eye(3)
        place[:2, :2] = turning(angle) * 0.8
        place[:2, 2] = at - place[:2, :2] @ (np.array(picture.shape[1::-1]) / 2)
        cards.lay(canvas, picture, DESIGN.corner, place)
    return (canvas * 255).astype(np.uint8)


def face(card, **design):
    return cards.face(np.random.default_rng(0), replace(DESIGN, **design), card)


@pytest.mark.parametrize(
    "design",
    [
        {},
        {"four_indices": True, "language": "german"},
        {"four_indices": True, "language": "french", "rank_height": 26, "sign_height": 20},
        {"rank_height": 66, "sign_height": 44, "pip_height": 36, "typeface": FONTS["bold"]},
    ],
)
@pytest.mark.parametrize("shade", [0.15, 0.85])
def test_decks_of_many_designs_at_any_angle(reader, design, shade):
    places = {"AS": (200, 190), "JH": (650, 180), "QD": (230, 510), "KC": (640, 520)}
    image = table(
        *((face(card, **design), at, n * 1.1) for n, (card, at) in enumerate(places.items())),
        shade=shade,
    )
    found = {card.card: (card.x, card.y) for card in reader.read(image)}
    assert found.keys() == places.keys()
    assert np.abs(np.array([found[card] for card in places]) - list(places.values())).max() < 25


def test_cards_seen_from_a_seat_at_the_table(reader):
    places = {"9H": (200, 190), "JD": (650, 180), "6C": (230, 510), "4S": (640, 520)}
    image = table(*((face(card), at, 0.5 + n) for n, (card, at) in enumerate(places.items())))
    found = reader.read(cv2.resize(image, None, None, 1, 0.5, cv2.INTER_AREA))
    assert {card.card for card in found if card.sure} == places.keys()
    assert all(abs(card.y - places[card.card][1] / 2) < 20 for card in found)


def test_a_fan_is_read_and_its_top_card_is_known(reader):
    fan = ["6H", "9S", "10D", "3C"]
    image = table(
        *((face(card), (330 + 62 * n, 330 + 8 * n), 0.2 * n - 0.3) for n, card in enumerate(fan))
    )
    assert {card.card: card.covered for card in reader.read(image)} == {
        card: card != "3C" for card in fan
    }


@pytest.mark.parametrize("order", [1, -1])
def test_the_upper_card_is_known_though_every_index_shows(reader, order):
    laid = [(face("8S"), (380, 410), 0.1), (face("KH"), (490, 280), 0.05)][::order]
    found = {card.card: card.covered for card in reader.read(table(*laid))}
    assert found == {"8S": order == 1, "KH": order == -1}


@pytest.mark.parametrize("seed", [5, 6, 7])
def test_a_face_down_card_is_a_back(reader, seed):
    back = cards.back(np.random.default_rng(seed), DESIGN)
    found = reader.read(table((back, (250, 350), 0.4), (face("4D"), (640, 350), 0)))
    assert [card.card for card in found] == ["back", "4D"]


def joker(ink=DESIGN.black, *, across=False):
    """With its name down each corner, or across each end."""
    picture = cards.blank(DESIGN)
    cards.portrait(np.random.default_rng(4), picture, DESIGN, 65)
    if across:
        cards.stamp(picture, lettering(DESIGN.typeface, "Joker", 1)[0], (85, 28), 32, ink)
    else:
        for row, letter in enumerate("JOKER"):
            glyph, _ = lettering(DESIGN.typeface, letter, 1)
            cards.stamp(picture, glyph, (24, 28 + 27 * row), 22, ink)
    picture[cards.HEIGHT // 2 :] = picture[: cards.HEIGHT // 2][::-1, ::-1]
    return picture


@pytest.mark.parametrize("neighbour", ["JD", "KS"])
def test_a_joker_is_named_and_a_court_card_is_not_taken_for_one(reader, neighbour):
    image = table((joker(), (250, 350), 0.3), (face(neighbour), (640, 350), 0))
    assert [card.card for card in reader.read(image)] == ["joker", neighbour]


def test_a_joker_with_its_name_across_each_end_is_named(reader):
    found = reader.read(table((joker(across=True), (450, 350), 0.3)))
    assert [card.card for card in found] == ["joker"]


def test_both_jokers_of_a_deck_are_sure(reader):
    image = table((joker(), (250, 350), 0.3), (joker(DESIGN.red), (640, 350), 2))
    assert [(card.card, card.sure) for card in reader.read(image)] == [("joker", True)] * 2


def inked(card, paper, black, red):
    """The card in other colours."""
    ink = 1 - face(card)[..., 1:2] / face(card)[..., 1].max()
    colour = np.array(red if card[-1] in "HD" else black)
    return (paper + ink / ink.max() * (colour - paper)).astype(np.uint8)


BLACK, SILVER, GOLD, RED = (25, 22, 20), (215, 215, 210), (50, 165, 215), (40, 40, 200)


@pytest.mark.parametrize(
    "colours",
    [
        (BLACK, SILVER, GOLD),
        (BLACK, SILVER, RED),
        (BLACK, GOLD, GOLD),
        (BLACK, GOLD, RED),
        (BLACK, SILVER, SILVER),
        (GOLD, BLACK, RED),
    ],
)
def test_dark_and_gilded_decks(reader, colours):
    places = {"4S": (200, 190), "7H": (650, 180), "10D": (230, 510), "AC": (640, 520)}
    laid = [(inked(card, *colours), at, n * 1.1) for n, (card, at) in enumerate(places.items())]
    assert {card.card for card in reader.read(table(*laid, shade=0.85))} == places.keys()


def test_a_plain_black_card_is_a_doubtful_back_and_no_joker(reader):
    back = np.full_like(cards.blank(DESIGN), BLACK)
    image = table((back, (450, 350), 0.3), shade=0.85)
    image[np.random.default_rng(1).random(image.shape[:2]) < 0.001] = 255
    assert [(card.card, card.sure) for card in reader.read(image)] == [("back", False)]


def test_a_doubtful_die_that_is_out_of_scale_with_a_card_is_none(monkeypatch):
    dice = [DieReading("d6", 1, sure=False, x=450, y=350, size=size) for size in (10, 50, 250)]
    monkeypatch.setattr(DiceReader, "read", lambda *args, **kinds: dice)
    found = PhotoReader().read(table((face("AD"), (450, 350), 0)), dice=D6_AND_D10, cards=True)
    assert [die.size for die in found.dice] == [50]
    assert [card.size for card in found.cards] == pytest.approx([0.8 * cards.HEIGHT], rel=0.15)


def test_a_card_is_no_die_however_surely_its_pips_are_read(monkeypatch):
    dice = [DieReading("d6", 6, sure=True, x=450, y=350, size=size) for size in (50, 250)]
    monkeypatch.setattr(DiceReader, "read", lambda *args, **kinds: dice)
    found = PhotoReader().read(table((face("6D"), (450, 350), 0)), dice=D6_AND_D10, cards=True)
    assert [die.size for die in found.dice] == [50]


@pytest.mark.parametrize(("dice", "kept"), [(2, [95, 330]), (3, [330])])
def test_a_doubtful_card_that_is_out_of_scale_with_many_dice_is_none(dice, kept):
    doubts = [CardReading("2S", sure=False, x=450, y=350, size=size) for size in (95, 330)]
    thrown = [DieReading("d6", 2, sure=True, x=450, y=350, size=60)] * dice
    assert [card.size for card in likely_cards(doubts, thrown)] == kept


def test_a_note_of_a_cards_shape_is_no_joker(reader):
    note = cards.blank(DESIGN)
    for row, words in enumerate(["Rope", "Torches", "Ten coins"]):
        cards.stamp(note, lettering(DESIGN.typeface, words, 1)[0], (120, 110 + 60 * row), 30, BLACK)
    assert "joker" not in [card.card for card in reader.read(table((note, (450, 350), 0.3)))]


def test_words_on_the_table_are_no_jokers(reader):
    image = table(shade=0.9)
    for row, word in enumerate(["Show", "Description", "Risk", "CONSEQUENCE", "Poker"]):
        glyph, _ = lettering(DESIGN.typeface, word, 1)
        cards.stamp(image, glyph, (250 + 100 * row, 90 + 130 * row), 16 + 4 * row, DESIGN.black)
    assert reader.read(image) == []


def test_specks_of_dust_are_no_cards(reader):
    image = table(shade=0.55)
    specks = np.random.default_rng(1).random(image.shape[:2])
    image[specks < 0.001] = 0
    image[specks > 0.999] = 255
    assert reader.read(image) == []


@pytest.mark.parametrize("king", ["KS", "KH", "KD", "KC"])
def test_a_king_is_not_doubted_as_a_mirrored_ace(reader, king):
    (card,) = reader.read(table((face(king), (450, 350), 0.2)))
    assert card.card == king
    assert card.sure


def test_mirrored_cards_are_put_right_and_never_sure(reader):
    image = table((face("2S"), (250, 350), 0.3), (face("5H"), (640, 350), 0))
    found = reader.read(image[:, ::-1].copy())
    assert [card.card for card in found] == ["5H", "2S"]
    assert [card.x for card in found] == pytest.approx([260, 650], abs=25)
    assert [card.mirrored for card in found] == [True, True]
    assert [card.sure for card in found] == [False, False]
