// Pieces as controls. A tap on a piece only ever opens it. What acts is a labelled button beside it.

import { button, h, small } from "../kit/dom.js";
import { pictureOf } from "../state/album.js";
import { nudge } from "../state/answers.js";
import { openDrawer } from "../state/drawer.js";
import { isHandy, isNudge } from "../state/view.js";
import { figure, ink, noteRows } from "./figures.js";
import { answering, promptButton, take, verbOf } from "./prompts.js";
import { veil } from "./secrets.js";

/** @import { Description } from "../kit/dom.js" */
/** @import { View } from "../state/view.js" */
/**
 * @typedef {object} Options they pass down to a piece's parts
 * @property {boolean} [revealed] secrets are drawn, in place of their veils
 * @property {boolean} [still] it takes no taps
 * @property {boolean} [glance] it is on the GM's desk, so lists of things are only counted
 * @property {boolean} [asked] it is in focus, and its chips are drawn with the question
 * @property {boolean} [inside] it lies on another's plate
 * @property {Set<string>} [without] the ids of parts that are drawn elsewhere
 */

const HOLDERS = ["person", "inventory", "dicegroup", "note"];
const LONGEST_BRIEF = 16; // letters. Two items that say no more fit side by side
const MOST_CHIPS = 10;

/** @param {View} view @param {Wire.Piece} piece @param {Options} [options] @returns {Description | null} */
export function drawPiece(view, piece, options = {}) {
  if (options.without?.has(piece.id)) return null;
  if (piece.secret && !options.revealed) return veil(view, piece);
  if (isHolder(piece)) return holder(view, piece, options);
  const prompts = options.still ? [] : view.promptsOn(piece);
  const drawn = [portrait(view, piece), figure(piece, view.game)];
  if (prompts.length === 0) return h("div", marks(piece, "tile"), drawn);

  const nudges = prompts.filter(isNudge);
  const action = nudges.length === 0 && !(options.glance && ["pool", "ladder"].includes(piece.type)) && actionBeside(view, piece);
  const isReady = !action && prompts.some((prompt) => prompt.role === "action" && !isNudge(prompt) && (isHandy(prompt) || piece.focus));
  const tile = button({ ...marks(piece, "tile", isReady && "ready"), ...opening(piece) }, () => openPiece(view, piece),
    drawn, isReady && options.asked && piece.type !== "die" && h("span", { class: "verb" }, "Choose"));
  if (nudges.length > 0) return h("div", { key: piece.id, class: "counter" }, tile, minusAndPlus(view, piece, nudges));
  if (!action) return tile;
  return h("div", { key: piece.id, class: ["acting", `has-${piece.type}`] }, tile, verbButton(view, piece, action));
}

/** @param {Wire.Piece} piece */
export function isHolder(piece) {
  return HOLDERS.includes(piece.type) || Boolean(piece.parts);
}

/**
 * The prompts on a piece that earn a chip: those at hand, and with `all` its other actions too,
 * if they fit and none is grave.
 * @param {View} view @param {Wire.Piece} piece @param {boolean} all
 */
export function chipsFor(view, piece, all) {
  const prompts = view.promptsOn(piece).filter((prompt) => !isNudge(prompt));
  const actions = prompts.filter(({ role }) => role === "action");
  const plain = all && actions.length <= MOST_CHIPS ? actions.filter(({ confirm }) => !confirm) : [];
  return prompts.filter((prompt) => isHandy(prompt) || plain.includes(prompt)).slice(0, MOST_CHIPS);
}

/** The one action that has a button beside this tile, if one stands out and is not grave. @param {View} view @param {Wire.Piece} piece */
export function actionBeside(view, piece) {
  const actions = view.promptsOn(piece).filter(({ role }) => role === "action");
  const handy = actions.filter(isHandy);
  const [action, ...others] = handy.length > 0 && piece.type !== "pool" ? handy : actions;
  if (!action || others.length > 0 || action.confirm || action.final || piece.type === "die") return undefined;
  return isHandy(action) || (action.asks.length === 0 && (piece.type === "pool" || action.private)) ? action : undefined;
}

/** @param {View} view @param {Wire.Piece} piece @param {Wire.Prompt} action */
function verbButton(view, piece, action) {
  const attributes = { ...answering(view, action), class: "verb", "aria-label": `${verbOf(action)}: ${piece.title}` };
  // A pool is spent a point at a time, so its button means the same from one asking to the next.
  if (piece.type === "pool") attributes["data-asking"] = action.key;
  return button(attributes, () => take(view, action), verbOf(action));
}

/** @param {View} view @param {Wire.Piece} piece @param {Wire.Prompt[]} nudges */
function minusAndPlus(view, piece, nudges) {
  return [["/down", "−", "Lower"], ["/up", "+", "Raise"]].map(([ending, sign, verb]) => {
    const action = nudges.find(({ key }) => key.endsWith(ending));
    const attributes = { "aria-label": `${verb} ${piece.title}`, "data-asking": piece.id, "data-key": action?.key, disabled: !action };
    return button(attributes, () => action && nudge(view, action), sign);
  });
}

/** @param {View} view @param {Wire.Piece} piece @param {Options} options */
function holder(view, piece, options) {
  const prompts = options.still ? [] : view.promptsOn(piece);
  const inner = { ...options, asked: false, inside: true };
  const parts = (piece.parts ?? []).map((each) => drawPiece(view, each, inner)).filter(Boolean);
  // Before the game, a player is also shown what they can do to their character.
  const wantsAll = options.asked || (piece.focus && piece.type !== "person") || (view.game.gathering && piece.id === view.viewer);
  const chips = options.still ? [] : chipsFor(view, piece, wantsAll);
  const hasMore = prompts.length > chips.length;
  const isEmptyList = (piece.type === "inventory" || (piece.type === "dicegroup" && piece.focus)) && parts.length === 0 && !piece.detail;
  const hasOwnButtons = options.asked ? hasMore : prompts.length > 0;
  if (isEmptyList && options.inside && !hasOwnButtons) return null;
  if (options.glance && options.inside && isIdleList(view, piece)) return countedList(view, piece);

  const row = !options.asked && h("div", { class: "chips" }, chips.map((prompt) => promptButton(view, prompt, "chip")));
  const more = { class: "more", "data-more": piece.id, "aria-label": `More: ${piece.title ?? ""}`, ...opening(piece) };
  const heading = piece.title || piece.detail ? { role: "heading", "aria-level": options.inside ? 3 : 2 } : {};
  const head = h("div", { class: "head" },
    h("div", { class: "name", ...heading }, figure(piece, view.game)),
    portrait(view, piece),
    hasMore && button(more, () => openPiece(view, piece), "•••"));
  const body = [piece.type === "note" && noteRows(piece.rows ?? []), parts.length > 0 && h("div", { class: "parts" }, parts)];
  const leads = piece.type === "person"; // its parts are long, and would push its prompts out of sight
  return h("section", marks(piece, "holder", !options.inside && "plate"), head, leads && row, body, !leads && row);
}

/** A list of things, none of which is wanted just now. @param {View} view @param {Wire.Piece} piece */
function isIdleList(view, { type, parts = [] }) {
  return type === "inventory" && !parts.some((each) => each.type === "pool" || view.promptsOn(each).some(({ at_hand }) => at_hand));
}

/** @param {View} view @param {Wire.Piece} piece */
function countedList(view, piece) {
  const attributes = { key: piece.id, class: "counted", "data-piece": piece.id, "data-more": piece.id, ...opening(piece) };
  return button(attributes, () => openPiece(view, piece), piece.title, small(String(piece.parts?.length ?? 0)));
}

/** @param {View} view @param {Wire.Piece} piece */
function portrait(view, piece) {
  const keepsake = pictureOf(view.game, piece);
  return keepsake && ink(`/kept/${keepsake.picture}`, `A drawing of ${piece.title}`, "portrait");
}

/** What marks a control that opens a piece, whatever numbers it shows. @param {Wire.Piece} piece */
function opening(piece) {
  return { "data-means": `open ${piece.id} ${piece.title}`, "aria-haspopup": "dialog" };
}

/** @param {View} view @param {Wire.Piece} piece */
function openPiece(view, piece) {
  openDrawer(view, { piece: piece.id, secret: Boolean(view.secretAround(piece.id)) });
}

/** @param {Wire.Piece} piece @param {(string | false | undefined)[]} looks */
function marks(piece, ...looks) {
  const isBrief = [piece.title, piece.detail].every((words = "") => words.length <= LONGEST_BRIEF);
  const status = piece.type === "person" && piece.status;
  const classes = [...looks, `is-${piece.type}`, piece.tone, status, piece.focus && "focus", isBrief && "brief"];
  return { key: piece.id, class: classes, "data-piece": piece.id };
}
