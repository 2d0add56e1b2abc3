// A player's page, which is their sheet, and the GM's, which is a desk.

import { button, folder, h, part, small } from "../kit/dom.js";
import { noteRows } from "../parts/figures.js";
import { isWaitedFor, mainQuestion, nextStep, piecesInFocus } from "../parts/focus.js";
import { nowSection } from "../parts/now.js";
import { drawPiece } from "../parts/pieces.js";
import { labelOf, menu, promptButton, withOwner } from "../parts/prompts.js";
import { teachingFolder } from "../parts/teaching.js";
import { redoButton, takeBackButtons, undoButton } from "../parts/undoing.js";
import { chronicleLink } from "./story.js";

/** @import { Child } from "../kit/dom.js" */
/** @import { View } from "../state/view.js" */

/** @param {View} view @param {Wire.Page} page */
export function playerPage(view, page) {
  const without = new Set(piecesInFocus(view).map(({ id }) => id));
  const pieces = view.pieces.filter((piece) => !isTheHeadersClock(view, piece));
  const rank = (/** @type {Wire.Piece} */ piece) => (piece.id === view.viewer ? 0 : holdsSecrets(piece) ? 1 : 2);
  return h("div", { key: view.id, class: "columns" },
    nowSection(view),
    h("div", { class: "sheet" },
      chronicleLink(view.game),
      pieces.sort((a, b) => rank(a) - rank(b)).map((piece) => drawPiece(view, piece, { without, glance: isAnothersSheet(view, piece) })),
      folders(view, teachingFolder(view, page))));
}

/** @param {View} view */
export function deskPage(view) {
  const without = new Set(piecesInFocus(view).map(({ id }) => id));
  const pieces = view.pieces.filter((piece) => !without.has(piece.id) && !isTheHeadersClock(view, piece));
  const people = pieces.filter(({ type }) => type === "person");
  const owned = pieces.filter((piece) => !people.includes(piece) && view.ownerOf(piece.id));
  const rest = pieces.filter((piece) => !people.includes(piece) && !owned.includes(piece));
  const glance = (/** @type {Wire.Piece} */ piece) => drawPiece(view, piece, { without, glance: piece.type !== "inventory" });
  return h("div", { key: view.id, class: "columns" },
    nowSection(view),
    h("div", { class: "sheet" },
      chronicleLink(view.game),
      h("div", { class: "people" }, foesFirst(view, people).map(glance)),
      owned.map((piece) => [h("h2", { class: "owner" }, view.ownerOf(piece.id)), glance(piece)]),
      rest.map(glance),
      h("div", { class: "choices" }, takeBackButtons(view)),
      folders(view, history(view))));
}

/** The buttons that stay in reach at the foot of the page. @param {View} view */
export function playerBar(view) {
  return takeBackButtons(view);
}

/** @param {View} view */
export function deskBar(view) {
  return [undoButton(view), nextButton(view)];
}

/** A step that needs an answer is asked at the top of the page, so in place of Next a button goes there. @param {View} view */
function nextButton(view) {
  const next = nextStep(view);
  const isOneOfSeveral = view.publicSteps.some(({ to }) => view.nameOf(to) && to !== next?.to);
  if (next) return promptButton(view, next, "primary", isOneOfSeveral ? withOwner(view, next, labelOf(next)) : undefined);
  if (!isWaitedFor(view)) return h("button", { class: "primary", disabled: true }, "Next");
  const goUp = () => {
    scrollTo(0, 0);
    part(".now form")?.scrollIntoView({ block: "nearest" });
  };
  return button({ "data-to-the-step": "" }, goUp, "Answer above", small((mainQuestion(view, []) ?? view.publicSteps[0]).title));
}

/** All that can be done, by the device's own menus, for whoever does not find it on a piece. @param {View} view @param {Child} [more] */
function folders(view, more) {
  const actions = view.inTheOpen("action", "join").filter(({ on }) => view.piece(on)?.type !== "die");
  const fields = view.inTheOpen("field");
  const { premise, glossary } = view.game;
  const terms = Object.entries(glossary);
  return h("div", { class: "plate folders" },
    actions.length > 0 && folder("All actions", menu(view, actions)),
    fields.length > 0 && folder("Edit", menu(view, fields)),
    more,
    (premise || terms.length > 0) && folder("About this game", premise && h("p", {}, premise), noteRows(terms)));
}

/** @param {View} view */
function history(view) {
  const { head, gm } = view.game;
  return folder("History", redoButton(view), h("ol", { reversed: true, start: head }, gm?.history.map((label) => h("li", {}, label))));
}

/**
 * Players watch their own sheets, and only the GM the foes, so those that come last are brought
 * round to the front. An order of turns is still the same ring.
 * @param {View} view @param {Wire.Piece[]} people
 */
function foesFirst(view, people) {
  const end = people.findLastIndex(({ id }) => view.ownerOf(id)) + 1;
  const isMixed = people.slice(0, end).some(({ id }) => !view.ownerOf(id));
  const hasFoes = people.slice(end).some(({ tone }) => tone === "bad");
  return hasFoes && !isMixed ? [...people.slice(end), ...people.slice(0, end)] : people;
}

/** @param {Wire.Piece} piece */
function holdsSecrets(piece) {
  return piece.secret || piece.parts?.every(({ secret }) => secret);
}

/** @param {View} view @param {Wire.Piece} piece */
function isAnothersSheet(view, piece) {
  return piece.type === "person" && piece.id !== view.viewer;
}

/** @param {View} view @param {Wire.Piece} piece */
function isTheHeadersClock(view, piece) {
  const { countdown, timers } = view.game;
  const timer = timers[piece.id];
  const isSameTime = countdown && timer && timer.ends === countdown.ends && timer.left === countdown.left;
  return isSameTime && view.promptsOn(piece).length === 0;
}
