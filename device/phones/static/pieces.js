// Pieces as controls. A piece that has prompts on it is tapped; one that holds others lists them.

import { inkOn } from "./album.js";
import { takeEachTime } from "./answers.js";
import { button, h } from "./dom.js";
import { openDrawer } from "./drawer.js";
import { figure, noteRows } from "./figures.js";
import { answering, promptButton, take } from "./prompts.js";
import { veil } from "./secrets.js";

const HOLDERS = ["person", "inventory", "dicegroup", "note"];
const LONGEST_UNREAD = 70; // letters. A piece that says more is read before it is used
const LONGEST_BRIEF = 16; // letters. Two items that say no more fit side by side
const MOST_CHIPS = 10;

// The options pass down to its parts:
//   revealed: secrets are drawn, in place of their veils
//   still:    it takes no taps
//   glance:   it is on the GM's desk, so lists of things are only counted
//   asked:    it is in focus, and its chips are drawn with the question
//   without:  the ids of parts that are drawn elsewhere
export function drawPiece(view, piece, options = {}) {
  if (options.without?.has(piece.id)) return null;
  if (piece.secret && !options.revealed) return veil(view, piece);
  if (isHolder(piece)) return holder(view, piece, options);
  const drawn = tile(view, piece, options);
  return options.still ? drawn : withMinusAndPlus(view, piece, drawn);
}

export function isHolder(piece) {
  return HOLDERS.includes(piece.type) || Boolean(piece.parts);
}

// The prompts on a piece that earn a button beside it: those at hand, and with `all` its other
// actions too, if they fit and none is grave.
export function chipsFor(view, piece, all) {
  const prompts = view.promptsOn(piece);
  const actions = prompts.filter(({ role }) => role === "action");
  const isPlain = (prompt) => all && actions.length <= MOST_CHIPS && actions.includes(prompt) && !prompt.confirm;
  return prompts.filter((prompt) => prompt.at_hand || isPlain(prompt)).slice(0, MOST_CHIPS);
}

// The one action that a tap on this piece takes, if it needs no thought and no more answers.
export function instantAction(view, piece) {
  const actions = view.promptsOn(piece).filter(({ role }) => role === "action");
  if (actions.length !== 1 || piece.detail?.length > LONGEST_UNREAD) return null;
  const [action] = actions;
  const isExpected = piece.type === "pool" || action.at_hand || action.private;
  return isExpected && action.asks.length === 0 && !action.confirm && !action.final ? action : null;
}

function tile(view, piece, options) {
  const prompts = options.still ? [] : view.promptsOn(piece);
  const drawn = [inkOn(view.game, piece), figure(piece, view.game)];
  if (prompts.length === 0) return h("div", marks(piece, "tile"), drawn);
  const isForCorrecting = options.glance && piece.type === "pool"; // the GM does not spend it
  const action = !isForCorrecting && instantAction(view, piece);
  if (action) {
    const verb = action.caption || (piece.type === "item" ? "Use" : action.title);
    return button({ ...answering(action), ...marks(piece, "tile", action.at_hand && "ready") }, () => take(view, action),
      drawn, piece.type !== "die" && h("span", { class: "verb" }, verb));
  }
  const isReady = !isForCorrecting && prompts.some(({ role, at_hand }) => role === "action" && (at_hand || piece.focus));
  const asking = prompts.map(({ id }) => id).join();
  const attributes = { ...marks(piece, "tile", isReady && "ready"), "data-asking": asking, "aria-haspopup": "dialog" };
  return button(attributes, () => openPiece(view, piece),
    drawn, isReady && options.asked && h("span", { class: "verb" }, "Choose"));
}

// A piece's actions with the keys "down" and "up" are a − and a + beside it.
function withMinusAndPlus(view, piece, drawn) {
  const [down, up] = ["/down", "/up"].map((ending) =>
    view.promptsOn(piece).find(({ key, asks }) => key.endsWith(ending) && asks.length === 0));
  if (!down && !up) return drawn;
  const nudge = (action, sign, verb) =>
    button({ "aria-label": `${verb} ${piece.title}`, disabled: !action }, () => takeEachTime(view, action), sign);
  return h("div", { key: piece.id, class: "counter" }, drawn, nudge(down, "−", "Lower"), nudge(up, "+", "Raise"));
}

function holder(view, piece, options) {
  const prompts = options.still ? [] : view.promptsOn(piece);
  const inner = { ...options, asked: false, inside: true };
  const parts = (piece.parts ?? []).map((part) => drawPiece(view, part, inner)).filter(Boolean);
  const chips = options.still ? [] : ownChips(view, piece, options);
  const hasMore = prompts.length > chips.length;
  const isEmptyList = piece.type === "inventory" && parts.length === 0 && !piece.detail;
  const hasOwnButtons = options.asked ? hasMore : prompts.length > 0;
  if (isEmptyList && options.inside && !hasOwnButtons) return null;
  if (options.glance && options.inside && isIdleList(view, piece)) return countedList(view, piece);

  const row = !options.asked && h("div", { class: "chips" }, chips.map((prompt) => promptButton(view, prompt, "chip")));
  const more = { class: "more", "data-more": piece.id, "aria-label": `More: ${piece.title}`, "aria-haspopup": "dialog" };
  const head = h("div", { class: "head" },
    h("div", { class: "name", role: "heading", "aria-level": options.inside ? 3 : 2 }, figure(piece, view.game)),
    inkOn(view.game, piece),
    hasMore && button(more, () => openPiece(view, piece), "•••"));
  const body = [noteRows(piece), parts.length > 0 && h("div", { class: "parts" }, parts)];
  const attributes = marks(piece, "holder", !options.inside && "plate");
  const leads = piece.type === "person"; // its parts are long, and would push its prompts out of sight
  return h("section", attributes, head, leads && row, body, !leads && row);
}

// Before the game, a player is also shown what they can do to their character.
function ownChips(view, piece, { asked }) {
  return chipsFor(view, piece, asked || (view.game.gathering && piece.id === view.viewer));
}

// A list of things, none of which is wanted just now.
function isIdleList(view, { type, parts = [] }) {
  const isWanted = (part) => part.type === "pool" || view.promptsOn(part).some(({ at_hand }) => at_hand);
  return type === "inventory" && !parts.some(isWanted);
}

function countedList(view, piece) {
  const attributes = { key: piece.id, class: "counted", "data-piece": piece.id, "data-more": piece.id, "aria-haspopup": "dialog" };
  return button(attributes, () => openPiece(view, piece), piece.title, h("small", {}, piece.parts?.length ?? 0));
}

function openPiece(view, piece) {
  openDrawer(view, { piece: piece.id, secret: Boolean(view.secretAround(piece.id)) });
}

function marks(piece, ...looks) {
  const isBrief = [piece.title, piece.detail].every((words = "") => words.length <= LONGEST_BRIEF);
  const classes = [...looks, `is-${piece.type}`, piece.tone, piece.status, piece.focus && "focus", isBrief && "brief"];
  return { key: piece.id, class: classes, "data-piece": piece.id };
}
