// What each type of piece looks like by itself, without its parts or its prompts.

import { timeLeft } from "./clocks.js";
import { h } from "./dom.js";
import { cardFace, dieFace, dieKind } from "./faces.js";

const STATUSES = { away: "Away", fallen: "Fallen" };

const FIGURES = {
  pool,
  ladder,
  die: (piece, game) => dieFace(dieKind(game, piece.kind), piece.face),
  playingcard: (piece, game) => [cardFace(piece.card, game), words(piece)],
  clock,
  timer: (piece, game) => [words(piece), timeLeft(game.timers?.[piece.id] ?? {})],
  item: (piece) => [words(piece), piece.amount !== undefined && h("span", { class: "amount" }, piece.amount)],
  person: (piece) => [words(piece), piece.status in STATUSES && h("span", { class: "badge" }, STATUSES[piece.status])],
};

// A type with no figure of its own is its title and its detail.
export function figure(piece, game) {
  return (FIGURES[piece.type] ?? words)(piece, game);
}

export function noteRows({ rows }) {
  const row = ([label, text]) => h("div", {}, label && h("dt", {}, label), h("dd", {}, text));
  return rows?.length > 0 && h("dl", {}, rows.map(row));
}

function words({ title, detail }) {
  return h("span", { class: "words" },
    title && h("span", { class: "title" }, title),
    detail && h("span", { class: "detail" }, detail));
}

function pool(piece) {
  const { value, capacity, change } = piece;
  const signed = change > 0 ? `+${change}` : `−${-change}`;
  const share = capacity > 0 && value !== null && Math.min(Math.max(value / capacity, 0), 1);
  return [
    words(piece),
    h("span", { class: "count" },
      h("span", { class: "value" }, value ?? "?"),
      capacity !== undefined && h("span", { class: "capacity" }, `/${capacity}`),
      Boolean(change) && h("span", { class: "change" }, signed)),
    share !== false && h("span", { class: "gauge", style: { "--share": share } }),
  ];
}

function ladder(piece) {
  const rungs = piece.rungs.map((name, index) => {
    const isMarked = piece.marked?.includes(index + 1);
    const isLanding = piece.landing === index + 1;
    const state = isLanding ? ", about to be marked" : isMarked ? ", marked" : "";
    return h("span", { class: ["rung", isMarked && "marked", isLanding && "landing"] },
      name, h("span", { class: "unseen" }, state));
  });
  return [words(piece), h("span", { class: "rungs" }, rungs)];
}

function clock(piece) {
  const { filled, segments } = piece;
  const style = { "--filled": filled, "--segments": segments };
  return [h("span", { class: "dial-face", role: "img", "aria-label": `${filled} of ${segments}`, style }), words(piece)];
}
