// Dice and cards, drawn as they look on the table.

import { h } from "./dom.js";

/** @typedef {Omit<Wire.DieKind, "camera_reads">} Kind */

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const JOKER = "joker";
/** @type {Record<string, {sign: string, name: string}>} */
export const SUITS = {
  S: { sign: "♠\ufe0e", name: "spades" },
  H: { sign: "♥\ufe0e", name: "hearts" },
  C: { sign: "♣\ufe0e", name: "clubs" },
  D: { sign: "♦\ufe0e", name: "diamonds" },
};
/** @type {Kind} the d10 of a percentile roll */
export const UNITS = { name: "d10", faces: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10], labels: [..."1234567890"] };
/** @type {Record<number, number[]>} for each face of a d6, which of nine places hold a pip */
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

/** A kind that the table does not list is numbered from 1. @param {Wire.Game} game @param {string} name @returns {Kind} */
export function dieKind(game, name) {
  if (name in game.dieKinds) return game.dieKinds[name];
  const faces = Array.from({ length: Number(name.slice(1)) }, (_, index) => index + 1);
  return { name, faces, labels: faces.map(String) };
}

/** @param {Kind} kind @param {number} face */
export function dieLabel(kind, face) {
  return kind.labels[kind.faces.indexOf(face)] ?? String(face);
}

/** With no face, it is the outline of a die that is still to be entered. @param {Kind} kind @param {number} [face] */
export function dieFace(kind, face) {
  if (face === undefined) return h("span", { class: ["die", kind.name, "blank"] });
  const label = dieLabel(kind, face);
  const pips = kind.name === "d6" && PIPS[face];
  const attributes = { class: ["die", kind.name], role: "img", "aria-label": `${kind.name} showing ${label}` };
  return h("span", attributes, pips ? pips.map(pip) : label);
}

/**
 * @param {string | null} card such as "10H", or null for one that lies face down
 * @param {string | null} [emblems] the address of the game's emblems, if it has them
 */
export function cardFace(card, emblems) {
  if (!card) return h("span", { class: "card back", role: "img", "aria-label": "A card, face down" });
  if (card === JOKER) return h("span", { class: "card joker", role: "img", "aria-label": "A joker" }, "Joker");
  const rank = card.slice(0, -1);
  const suit = SUITS[card.slice(-1)];
  const attributes = { class: ["card", suit.name, emblems && "pictured"], role: "img", "aria-label": `${rank} of ${suit.name}` };
  if (!emblems) return h("span", attributes, h("span", {}, rank), h("span", {}, suit.sign));
  const style = { "--emblem": `url("${emblems}/${card}.svg")` };
  return h("span", attributes, h("span", {}, rank, suit.sign), h("span", { class: "emblem", style }));
}

/** @param {number} place */
function pip(place) {
  return h("span", { class: "pip", style: { "--row": Math.floor(place / 3) + 1, "--column": (place % 3) + 1 } });
}
