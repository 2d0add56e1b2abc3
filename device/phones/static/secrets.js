// A secret piece is in the page only while its veil is held, or its drawer is open.

import { button, h } from "./dom.js";
import { openDrawer } from "./drawer.js";
import { recall, remember } from "./memory.js";
import { redraw } from "./session.js";
import { walk } from "./view.js";

let held = null; // {viewId, pieceId}

// Every veil has both buttons, so that neither tells what lies on the piece.
export function veil(view, piece) {
  const hold = (event) => {
    if ("settling" in event.currentTarget.dataset) return; // it slid under a tap meant for something else
    event.currentTarget.setPointerCapture(event.pointerId);
    held = { viewId: view.id, pieceId: piece.id };
    redraw();
  };
  const release = () => {
    if (held) markSeen(view, piece);
    letGo();
  };
  const open = () => {
    markSeen(view, piece);
    openDrawer(view, { piece: piece.id, secret: true });
  };
  const holding = {
    class: "hold",
    "aria-label": `Hold to see: ${piece.title}`,
    onpointerdown: hold,
    onpointerup: release,
    onpointercancel: release,
    oncontextmenu: (event) => event.preventDefault(),
  };
  const openByKeyboard = ({ detail }) => detail === 0 && open();
  return h("div", { key: piece.id, class: "veil", "data-piece": piece.id },
    button(holding, openByKeyboard, h("span", { class: "title" }, piece.title), h("small", {}, "Hold to see")),
    button({ "data-more": piece.id, "aria-label": `Open: ${piece.title}` }, open, "Open"));
}

export function heldPiece(view) {
  return held?.viewId === view.id ? view.piece(held.pieceId) : undefined;
}

// The secrets that have come since this seat was taken, and have not been looked at.
export function unseenSecrets(view) {
  const seen = recall(view, "seen");
  return seen ? veiledPieces(view).filter(({ id }) => !seen.includes(id)) : [];
}

// Call with each page. A secret that its owner has just entered, or had all along, is no news.
export function noteSecrets(view, areOwnDoing) {
  const seen = recall(view, "seen");
  const unseen = unseenSecrets(view).map(({ id }) => id);
  const known = recall(view, "known") ?? [];
  const isSeen = (id) => !seen || !unseen.includes(id) || (areOwnDoing && !known.includes(id));
  const ids = veiledPieces(view).map(({ id }) => id);
  remember(view, "seen", ids.filter(isSeen));
  remember(view, "known", ids);
  return { hasNew: ids.some((id) => !isSeen(id) && !known.includes(id)) };
}

function veiledPieces(view) {
  return [...walk(view.pieces)].filter((piece) => view.secretAround(piece.id) === piece);
}

function markSeen(view, piece) {
  remember(view, "seen", [...(recall(view, "seen") ?? []), piece.id]);
}

function letGo() {
  held = null;
  redraw();
}

addEventListener("blur", letGo);
document.addEventListener("visibilitychange", letGo);
