// The top of a page: what is being asked, with all that is needed to answer it.

import { button, folder, h, hint } from "./dom.js";
import { openDrawer } from "./drawer.js";
import { chipsFor, drawPiece, instantAction, isHolder } from "./pieces.js";
import { dialControl, promptButton, promptForm } from "./prompts.js";
import { unseenSecrets } from "./secrets.js";
import { walk } from "./view.js";

const FEW_OTHER_FORMS = 2;
const FEW_CHIPS = 4;

// The pieces that matter now. A person is too long to bring whole, so only their parts come.
export function piecesInFocus(view) {
  const found = [];
  const search = (pieces = []) => {
    for (const piece of pieces) {
      if (piece.focus && piece.type !== "person") found.push(piece);
      else if (!piece.secret) search(piece.parts);
    }
  };
  search(view.pieces);
  const cardsInside = [...walk(found.flatMap(({ parts = [] }) => parts))].map(({ card }) => card);
  const unrepeated = found.filter(({ card }) => !card || !cardsInside.includes(card));
  const secretSteps = isWaitedFor(view) ? [] : view.prompts.filter(({ role }) => role === "step");
  const asked = secretSteps.map(({ on }) => view.secretAround(on)).filter(Boolean);
  return [...new Set([...unseenSecrets(view), ...unrepeated, ...asked])];
}

// The step that the GM's Next takes, as on the device.
export function nextStep(view) {
  return view.publicSteps.find((step) => step.asks.length === 0);
}

// Whether the table is waiting for this player, and not just letting them do something.
export function isWaitedFor(view) {
  return view.publicSteps.length > 0;
}

export function nowSection(view) {
  const steps = view.inTheOpen("step");
  const pieces = piecesInFocus(view);
  const question = mainQuestion(view, pieces);
  const lead = question ?? view.publicSteps[0] ?? steps[0];
  const ahead = view.isGm && !question && view.ahead.find((prompt) => !prompt.by_hand);
  const dials = view.inTheOpen("dial");

  // The GM's Next is at the foot of the page. A pad of faces leaves room only for chips.
  const others = steps.filter((step) => step !== question && !(view.isGm && step === nextStep(view)));
  const forms = others.filter((step) => step.asks.length > 0);
  const plainSteps = others.filter((step) => step.asks.length === 0);
  const hasPad = Boolean(question) && hasFaces(question);
  const buttons = hasPad ? [] : plainSteps;
  const chips = [...chipsInFocus(view, pieces).filter((prompt) => prompt !== question), ...(hasPad ? plainSteps : [])];

  // Cards that have been laid give way to the pad for the next one.
  const givesWay = (piece) => piece.type === "playingcard" && view.isGm && question?.asks[0].type === "card";
  const formButtons = forms.map((step) => promptButton(view, step, "chip", otherWayWords(step, lead)));
  const hasFewForms = forms.length <= FEW_OTHER_FORMS;
  const buttonLook = (step) => (step === buttons[0] && !question && !view.isGm ? "primary" : "outcome");
  const isItsOwnHeading = buttons.includes(lead) && !lead.caption && !lead.hint && !hasHelp(lead);
  return h("section", { class: ["now", "plate", "stack", lead && "asking"], "aria-label": "Now" },
    lead ? !isItsOwnHeading && heading(view, lead) : h("h2", { class: "waiting" }, waitingWords(view)),
    drawAll(view, "before", pieces.filter((piece) => !givesWay(piece))),
    !question && hasDiceToTap(view, pieces) && h("p", { class: "nudge" }, "Tap a die to change it"),
    dials.length > 0 && h("div", { class: "dials" }, dials.map((dial) => dialControl(view, dial))),
    question && promptForm(view, question),
    drawAll(view, "after", pieces.filter(givesWay)),
    buttons.map((step) => promptButton(view, step, buttonLook(step))),
    h("div", { class: "chips" }, chips.map((prompt) => promptButton(view, prompt, "chip")), hasFewForms && formButtons),
    ahead && [h("h3", {}, ahead.title), promptForm(view, ahead)],
    !hasFewForms && folder("Other steps", formButtons));
}

function drawAll(view, key, pieces) {
  const drawn = pieces.map((piece) => drawPiece(view, piece, { asked: true, inside: true })).filter(Boolean);
  return drawn.length > 0 && h("div", { key, class: "parts" }, drawn);
}

function hasFaces({ asks: [ask] }) {
  return ask.type === "card" || (ask.type === "dice" && ask.how !== "lying");
}

// The form that is open on the page. Faces to tap come before a list or typing.
function mainQuestion(view, pieces) {
  const steps = isWaitedFor(view) ? view.publicSteps : view.inTheOpen("step");
  const forms = steps.filter((step) => step.asks.length > 0);
  const step = forms.find(hasFaces) ?? forms.find((form) => !form.by_hand) ?? forms[0];
  if (view.isGm || isWaitedFor(view)) return step;
  // Something that a player does beside the table's play, such as making a character, has no step.
  const firstPrompts = pieces.filter((piece) => piece.type === "inventory" && !piece.secret).map((piece) => view.promptsOn(piece)[0]);
  return step ?? firstPrompts.find((prompt) => prompt?.role === "action" && prompt.asks.length > 0);
}

// A tile lists its own prompts when it is tapped, so they are left to it when they are many.
function chipsInFocus(view, pieces) {
  const open = pieces.filter((piece) => !piece.secret);
  const chipsOn = (some) => some.flatMap((piece) => chipsFor(view, piece, true));
  const onTiles = chipsOn(open.filter((piece) => !isHolder(piece) && !instantAction(view, piece)));
  const onNoPiece = view.inTheOpen("action").filter((action) => action.at_hand && !view.piece(action.on));
  return [...chipsOn(open.filter(isHolder)), ...(onTiles.length <= FEW_CHIPS ? onTiles : []), ...onNoPiece];
}

function hasDiceToTap(view, pieces) {
  const isTapped = (piece) => piece.type === "die" && !view.secretAround(piece.id) && view.promptsOn(piece).length > 0;
  return [...walk(pieces)].some(isTapped);
}

function heading(view, step) {
  const explain = () => openDrawer(view, { help: step.key });
  return h("div", { class: "head" },
    h("div", { class: "name" }, h("h2", {}, step.title), hint(step.hint)),
    hasHelp(step) && button({ class: "more", "aria-label": "Explain this" }, explain, "?"));
}

function hasHelp(step) {
  return Boolean(step.help || step.story || step.why) || step.terms.length > 0;
}

// A second step under the same title is another way to answer, so its asks name it.
function otherWayWords(step, lead) {
  if (step.caption || step === lead || step.title !== lead.title) return step.caption || step.title;
  return step.asks.length === 1 ? `${step.asks[0].label}…` : "Type it instead";
}

function waitingWords({ game }) {
  if (game.over) return "The game is over";
  if (game.turn.length > 0) return `Waiting for ${new Intl.ListFormat("en").format(game.turn)}`;
  return game.gathering ? "Waiting for the game to begin" : "Waiting for the table";
}
