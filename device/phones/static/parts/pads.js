// Dice and cards are entered by their faces.

import { button, h } from "../kit/dom.js";
import { cardFace, dieFace, dieKind, dieLabel, JOKER, RANKS, SUITS, UNITS } from "../kit/faces.js";

/** @import { Kind } from "../kit/faces.js" */
/** @import { Setter } from "./asks.js" */

const MOST_IN_A_ROW = 7; // dice, each large enough to tap

/**
 * The faces to tap, under the dice that have been entered. Tapping one of those takes it back.
 * A single die is only marked among the faces, so that the pad never moves.
 * @param {Wire.Dice} ask @param {number[]} entered @param {Setter} set @param {Wire.Game} game
 */
export function dicePad(ask, entered, set, game) {
  const kind = ask.units ? UNITS : dieKind(game, ask.kind || `d${ask.sides}`);
  const isSingle = ask.count === 1;
  const faces = kind.faces.map((face) => {
    const state = isSingle ? { "aria-pressed": entered[0] === face } : { disabled: entered.length >= ask.count };
    const enter = () => set(isSingle ? [face] : [...entered, face]);
    return button({ "data-value": face, "aria-label": dieLabel(kind, face), ...state }, enter, dieFace(kind, face));
  });
  const rows = Math.ceil(kind.faces.length / MOST_IN_A_ROW);
  const isLongThrow = ask.value === null && ask.count > MOST_IN_A_ROW;
  return h("div", { class: "dice-pad", role: "group", "aria-label": ask.label },
    !isSingle && (isLongThrow ? strip : slots)(kind, ask.count, entered, set),
    h("div", { class: "faces", style: { "--columns": Math.ceil(kind.faces.length / rows) } }, faces));
}

/**
 * A rank and a suit, in either order. Until both are chosen, "?" stands for the other.
 * @param {Wire.Card} ask @param {string | null} value @param {Setter} set
 */
export function cardPad(ask, value, set) {
  const chosen = value && value !== JOKER ? value : "??";
  const rank = chosen.slice(0, -1);
  const suit = chosen.slice(-1);
  const suits = Object.entries(SUITS).map(([key, { sign, name }]) => {
    const attributes = { class: ["suit", name], "data-value": key, "aria-label": name, "aria-pressed": key === suit };
    return button(attributes, () => set(rank + key), sign);
  });
  const ranks = RANKS.map((key) => {
    const attributes = { class: ["rank", SUITS[suit]?.name], "data-value": key, "aria-label": key, "aria-pressed": key === rank };
    return button(attributes, () => set(key + suit), key, h("small", {}, SUITS[suit]?.sign));
  });
  const joker = ask.jokers && button({ "data-value": JOKER, "aria-pressed": value === JOKER }, () => set(JOKER), "Joker");
  return h("div", { class: "card-pad", role: "group", "aria-label": ask.label },
    h("div", { class: "suits" }, suits),
    h("div", { class: "ranks" }, ranks, !chosen.includes("?") && cardFace(chosen)), joker);
}

/** @param {Kind} kind @param {number} count @param {number[]} entered @param {Setter} set */
function slots(kind, count, entered, set) {
  const places = Array.from({ length: count }, (_, index) => {
    const face = entered[index];
    if (face === undefined) return h("span", { key: index, class: "slot" }, dieFace(kind));
    const remove = () => set(entered.filter((_, other) => other !== index));
    return button({ key: index, class: "slot", "aria-label": `Take back the ${dieLabel(kind, face)}` }, remove, dieFace(kind, face));
  });
  return h("div", { class: "slots" }, places);
}

/**
 * Too many dice for each to be a target. The whole row takes back the last.
 * @param {Kind} kind @param {number} count @param {number[]} entered @param {Setter} set
 */
function strip(kind, count, entered, set) {
  const attributes = { class: "strip", "aria-label": "Take back the last die", disabled: entered.length === 0 };
  return button(attributes, () => set(entered.slice(0, -1)),
    h("span", { class: "dice" }, Array.from({ length: count }, (_, index) => dieFace(kind, entered[index]))),
    h("small", {}, entered.length > 0 && "Undo"));
}
