// Draws what lies over the page: the drawer, and a secret while it is held.

import { button, h, hint } from "./dom.js";
import { Draft } from "./drafts.js";
import { closeDrawer, drawerIn, dropDrawer } from "./drawer.js";
import { figure, noteRows } from "./figures.js";
import { drawPiece } from "./pieces.js";
import { promptButton, promptForm } from "./prompts.js";
import { heldPiece } from "./secrets.js";

export function peek(view) {
  const piece = view && heldPiece(view);
  return piece && h("div", { class: "peek", role: "status" }, drawPiece(view, piece, { revealed: true, still: true }));
}

// Returns nothing if no drawer is open. One whose subject has gone closes.
export function drawer(view) {
  const open = drawerIn(view);
  const contents = open && contentsOf(view, open);
  if (!contents) return dropDrawer();
  const draft = contents.form && new Draft(view, contents.form);
  const cancel = () => {
    draft?.discard();
    closeDrawer();
  };
  // A stray tap beside the drawer must not cost what has been typed in it.
  const dismiss = () => (draft?.isEmpty ?? true) && closeDrawer();
  const attributes = { class: "drawer stack", role: "dialog", "aria-modal": true, "aria-label": contents.title, tabindex: -1 };
  return h("div", { key: JSON.stringify(open), class: "shade" },
    button({ class: "outside", tabindex: -1, "aria-hidden": true }, dismiss),
    h("div", attributes,
      h("div", { class: "head" }, h("h2", {}, contents.title), button({ class: "more", "aria-label": "Close" }, cancel, "×")),
      contents.body));
}

function contentsOf(view, open) {
  if (open.confirm) return confirmation(open);
  if (open.help) return view.prompt(open.help) && help(view, view.prompt(open.help));
  if (open.prompt) return view.prompt(open.prompt) && question(view, view.prompt(open.prompt));
  const piece = view.piece(open.piece);
  const isRevealedByAccident = view.secretAround(open.piece) && !open.secret;
  return piece && !isRevealedByAccident && pieceInHand(view, piece);
}

function confirmation({ confirm, caption, yes }) {
  const agree = () => {
    closeDrawer();
    yes();
  };
  return { title: confirm, body: button({ class: "primary", "data-confirm": "" }, agree, caption) };
}

function question(view, prompt) {
  return { title: prompt.title, form: prompt, body: [hint(prompt.why), hint(prompt.hint), promptForm(view, prompt)] };
}

function help(view, prompt) {
  const paragraphs = [prompt.story, prompt.why, prompt.hint, ...prompt.help.split("\n")].filter(Boolean);
  const rows = prompt.terms.map((term) => [term, view.game.glossary?.[term]]).filter(([, meaning]) => meaning);
  return { title: prompt.title, body: [paragraphs.map((words) => h("p", {}, words)), noteRows({ rows })] };
}

// The piece, then what it can do, and last how to correct it. A lone form is open already.
function pieceInHand(view, piece) {
  const lists = piece.type === "person" ? (piece.parts ?? []).filter(({ type, secret }) => type === "inventory" && !secret) : [];
  const prompts = [piece, ...lists].flatMap((each) => view.promptsOn(each));
  const edits = prompts.filter(({ role }) => role === "field");
  const deeds = prompts.filter((prompt) => !edits.includes(prompt));
  const foremost = deeds.length > 0 ? deeds : edits;
  const form = foremost.length === 1 && foremost[0].asks.length > 0 ? foremost[0] : undefined;
  const unrepeated = (prompt) => (prompt.hint === piece.detail ? { ...prompt, hint: "" } : prompt);
  const line = (prompt) => prompt !== form && promptButton(view, unrepeated(prompt), "line");
  const isSecret = Boolean(view.secretAround(piece.id));
  const isOnlyHere = isSecret || (view.isGm && piece.type === "inventory"); // the page leaves its parts out
  const parts = isOnlyHere ? (piece.parts ?? []).map((part) => drawPiece(view, part, { revealed: isSecret, inside: true })) : [];
  const body = [
    h("div", { class: ["shown", `is-${piece.type}`, piece.tone] }, figure({ ...piece, title: "" }, view.game)),
    noteRows(piece),
    parts.length > 0 && h("div", { class: "parts" }, parts),
    form && [h("h3", {}, form.title), hint(form.hint), promptForm(view, form)],
    h("div", { class: ["lines", piece.type === "die" && "outcomes"] }, deeds.map(line)),
    edits.some((edit) => edit !== form) && [h("h3", {}, "Edit"), h("div", { class: "lines" }, edits.map(line))],
  ];
  return { title: piece.title || prompts[0]?.group.at(-1) || "Choose", form, body };
}
