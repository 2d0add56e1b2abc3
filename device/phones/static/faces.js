// Dice and cards, drawn as they look on the table.

import { h } from "./dom.js";

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const JOKER = "joker";
export const SUITS = {
  S: { sign: "♠\ufe0e", name: "spades" },
  H: { sign: "♥\ufe0e", name: "hearts" },
  C: { sign: "♣\ufe0e", name: "clubs" },
  D: { sign: "♦\ufe0e", name: "diamonds" },
};
// For each face of a d6, which of nine places hold a pip.
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

// Returns {name, faces, labels}. A kind that the table does not list is numbered from 1.
export function dieKind(game, name) {
  const listed = game.dieKinds?.[name];
  if (listed) return { name, ...listed };
  const faces = Array.from({ length: Number(name.slice(1)) }, (_, index) => index + 1);
  return { name, faces, labels: faces.map(String) };
}

export function dieLabel(kind, face) {
  return kind.labels[kind.faces.indexOf(face)] ?? String(face);
}

// With no face, it is the outline of a die that is still to be entered.
export function dieFace(kind, face) {
  const attributes = { class: ["die", kind.name], role: "img" };
  if (face === undefined) return h("span", { class: ["die", kind.name, "blank"] });
  const label = dieLabel(kind, face);
  const pips = kind.name === "d6" && PIPS[face];
  const marks = pips ? pips.map(pip) : label;
  return h("span", { ...attributes, "aria-label": `${kind.name} showing ${label}` }, marks);
}

// A card such as "10H", or null for one that lies face down. It bears its emblem, if `game` has them.
export function cardFace(card, game) {
  if (!card) return h("span", { class: "card back", role: "img", "aria-label": "A card, face down" });
  if (card === JOKER) return h("span", { class: "card joker", role: "img", "aria-label": "A joker" }, "Joker");
  const rank = card.slice(0, -1);
  const suit = SUITS[card.at(-1)];
  const attributes = { class: ["card", suit.name], role: "img", "aria-label": `${rank} of ${suit.name}` };
  if (game?.emblems) {
    const style = { "--emblem": `url("${game.emblems}/${card}.svg")` };
    return h("span", { ...attributes, class: [...attributes.class, "pictured"] },
      h("span", {}, rank, suit.sign), h("span", { class: "emblem", style }));
  }
  return h("span", attributes, h("span", {}, rank), h("span", {}, suit.sign));
}

function pip(place) {
  return h("span", { class: "pip", style: { "--row": Math.floor(place / 3) + 1, "--column": (place % 3) + 1 } });
}
