// The top of a page: what is being asked, with all that is needed to answer it.

import { button, folder, h, hint } from "../kit/dom.js";
import { openDrawer } from "../state/drawer.js";
import { isTimely, walk } from "../state/view.js";
import { curtain } from "./curtain.js";
import { hasFaces, mainQuestion, nextStep, piecesInFocus, standing, waitingWords } from "./focus.js";
import { actionBeside, chipsFor, drawPiece, isHolder } from "./pieces.js";
import { dialControl, labelOf, promptButton, promptForm, verbOf, withOwner } from "./prompts.js";

/** @import { Child } from "../kit/dom.js" */
/** @import { View } from "../state/view.js" */

const FEW_OTHER_FORMS = 2;
const FEW_CHIPS = 4;
const MOST_OWN_ACTIONS = 6;

/** @param {View} view */
export function nowSection(view) {
  const inFocus = piecesInFocus(view);
  const question = mainQuestion(view, inFocus);
  const steps = view.inTheOpen("step");
  const lead = question ?? view.publicSteps.at(0) ?? steps.at(0);
  const ahead = view.isGm && !question && view.share.ahead.find((prompt) => !prompt.by_hand);
  const dials = view.inTheOpen("dial");

  // What several players have in hand at once comes last, each with its buttons, under their names.
  const owners = [...new Set(inFocus.flatMap(({ id }) => view.ownerOf(id) ?? []))];
  const apart = owners.length > 1 ? inFocus.filter(({ id }) => view.ownerOf(id)) : [];
  const pieces = inFocus.filter((piece) => !apart.includes(piece));
  // Cards that have been laid give way to the pad for the next one.
  const after = view.isGm && question?.asks[0].type === "card" ? pieces.filter(({ type }) => type === "playingcard") : [];
  const before = pieces.filter((piece) => !after.includes(piece));

  // The GM's Next is at the foot of the page. A pad of faces leaves room only for chips.
  const others = steps.filter((step) => step !== question && !(view.isGm && step === nextStep(view)));
  const forms = others.filter((step) => step.asks.length > 0);
  const plainSteps = others.filter((step) => step.asks.length === 0);
  const hasPad = question && hasFaces(question);
  const buttons = hasPad ? [] : plainSteps;
  const chips = [...chipsInFocus(view, pieces), ...(hasPad ? plainSteps : []), ...(question ? [] : actionsElsewhere(view, inFocus))];
  const formButtons = forms.map((step) => promptButton(view, step, "chip", otherWayWords(step, lead)));
  const hasFewForms = forms.length <= FEW_OTHER_FORMS;
  const isItsOwnHeading = lead && buttons.includes(lead) && !lead.caption && !lead.hint && !hasHelp(lead);
  const title = lead ? withOwner(view, lead) : "";

  return h("section", { class: ["now", "plate", "stack", standing(view).canAct && "asking"], "aria-label": "Now" },
    lead ? !isItsOwnHeading && heading(view, lead, title) : waitingLine(view),
    drawAll(view, "before", before, title),
    !question && hasDiceToTap(view, pieces) && h("p", { class: "nudge" }, "Tap a die to change it"),
    dials.length > 0 && h("div", { class: "dials" }, dials.map((dial) => dialControl(view, dial))),
    curtain(view, question) ?? (question && promptForm(view, question)),
    drawAll(view, "after", after, title),
    buttons.map((step, index) => promptButton(view, step, index === 0 && !question && !view.isGm ? "primary" : "outcome")),
    h("div", { class: "chips" },
      [...new Set(chips)].map((prompt) => prompt !== question && chip(view, prompt, title)), hasFewForms && formButtons),
    ahead && [h("h3", {}, ahead.title), promptForm(view, ahead)],
    !hasFewForms && folder("Other steps", formButtons),
    owners.map((name) => ownersPieces(view, name, apart)));
}

/**
 * Pieces under the name of their owner, unless the heading or the pieces have said it.
 * @param {View} view @param {string} key @param {Wire.Piece[]} pieces @param {string} heading @returns {Child}
 */
function drawAll(view, key, pieces, heading) {
  const drawn = pieces.map((piece) => drawPiece(view, piece, { asked: true, inside: true })).filter(Boolean);
  const [name] = pieces.flatMap(({ id }) => view.ownerOf(id) ?? []);
  const isUntold = name && ![heading, ...pieces.map(({ title }) => title)].some((words) => words?.includes(name));
  return drawn.length > 0 && [isUntold && h("h3", { key, class: "owner" }, name), h("div", { key, class: "parts" }, drawn)];
}

/** @param {View} view @param {string} name @param {Wire.Piece[]} pieces */
function ownersPieces(view, name, pieces) {
  const drawn = pieces.map((piece) => view.ownerOf(piece.id) === name && drawPiece(view, piece, { inside: true })).filter(Boolean);
  return drawn.length > 0 && h("div", { key: `of ${name}`, class: "stack" }, h("h3", { class: "owner" }, name), h("div", { class: "parts" }, drawn));
}

/** It names whoever it acts for, unless the heading does. @param {View} view @param {Wire.Prompt} prompt @param {string} heading */
function chip(view, prompt, heading) {
  const name = view.nameOf(prompt.to);
  const isTold = !name || heading.includes(name) || prompt.title.includes(name);
  return promptButton(view, prompt, "chip", isTold ? labelOf(prompt) : withOwner(view, prompt, labelOf(prompt)));
}

/** A tile lists its own prompts when it is tapped, so they are left to it when they are many. @param {View} view @param {Wire.Piece[]} pieces */
function chipsInFocus(view, pieces) {
  const open = pieces.filter((piece) => !piece.secret);
  const chipsOn = (/** @type {Wire.Piece[]} */ some) => some.flatMap((piece) => chipsFor(view, piece, true));
  const onTiles = chipsOn(open.filter((piece) => !isHolder(piece) && !actionBeside(view, piece)));
  const onNoPiece = view.inTheOpen("action").filter((action) => isTimely(action) && !view.piece(action.on));
  return [...chipsOn(open.filter(isHolder)), ...(onTiles.length <= FEW_CHIPS ? onTiles : []), ...onNoPiece];
}

/** What a player can do now to things further down the page. @param {View} view @param {Wire.Piece[]} inFocus */
function actionsElsewhere(view, inFocus) {
  const near = [...walk(inFocus)].map(({ id }) => id).concat(view.viewer);
  const actions = view.isGm ? [] : view.ownActions.filter(({ on }) => !near.includes(on));
  // A choice among pools is made beside their numbers.
  const onPools = actions.filter(({ on }) => view.piece(on)?.type === "pool");
  return actions.filter((action) => onPools.length === 1 || !onPools.includes(action)).slice(0, MOST_OWN_ACTIONS);
}

/** @param {View} view @param {Wire.Piece[]} pieces */
function hasDiceToTap(view, pieces) {
  return [...walk(pieces)].some((piece) => piece.type === "die" && !view.secretAround(piece.id) && view.promptsOn(piece).length > 0);
}

/** @param {View} view @param {Wire.Prompt} step @param {string} title */
function heading(view, step, title) {
  const explain = () => openDrawer(view, { help: step.key });
  return h("div", { class: "head" },
    h("div", { class: "name" }, h("h2", {}, title), hint(step.hint)),
    hasHelp(step) && button({ class: "more", "aria-label": "Explain this" }, explain, "?"));
}

/** @param {View} view */
function waitingLine(view) {
  const { canAct } = standing(view);
  if (canAct && view.game.turn.length === 0) return null;
  return h("h2", { class: "waiting" }, waitingWords(view.game), canAct && ". Meanwhile:");
}

/** @param {Wire.Prompt} step */
function hasHelp(step) {
  return Boolean(step.help || step.story || step.why) || step.terms.length > 0;
}

/** A second step under the same title is another way to answer, so its asks name it. @param {Wire.Prompt} step @param {Wire.Prompt} [lead] */
function otherWayWords(step, lead) {
  if (step.caption || step === lead || step.title !== lead?.title) return verbOf(step);
  return step.asks.length === 1 ? `${step.asks[0].label}…` : "Type it instead";
}
