"""Every Ganakagok card has its own emblem, and every form of it shows the same drawing."""

from xml.etree import ElementTree

import cv2
import numpy as np

from device.games.ganakagok.emblems import card_image, card_outlines, card_svg
from engine.ganakagok.deck import CARDS


def ink(card, pixels):
    return np.asarray(card_image(card, pixels).getchannel("A")) > 127


def test_no_two_emblems_are_alike_at_60_pixels():
    inks = [ink(card, 60) for card in CARDS]
    assert min((one ^ other).mean() for n, one in enumerate(inks) for other in inks[:n]) > 0.1


def test_the_outlines_for_paper_and_phones_match_the_image():
    edges = [np.rint(edge * 1200).astype(np.int32) for edge in card_outlines("4S")]
    traced = cv2.fillPoly(np.zeros((1200, 1200), np.uint8), edges, 1) > 0
    assert (traced ^ ink("4S", 1200)).mean() < 0.02


def test_the_svg_takes_the_colour_of_its_text():
    (path,) = ElementTree.fromstring(card_svg("AS"))
    assert path.get("fill") == "currentColor"
