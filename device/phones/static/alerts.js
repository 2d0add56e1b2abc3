// The bar across the top of a page, which says what went wrong or that a file has arrived.

import { say } from "./dom.js";

const BRIEF_MS = 7000;

let timer;

// It stays until other words, or "", replace it.
export function warn(words) {
  show(words, "bad");
}

export function warnBriefly(words) {
  show(words, "bad", BRIEF_MS);
}

export function reassure(words) {
  show(words, "good", 2 * BRIEF_MS);
}

function show(words, tone, milliseconds) {
  clearTimeout(timer);
  document.getElementById("alert").className = tone;
  say("alert", words);
  if (milliseconds) timer = setTimeout(() => say("alert", ""), milliseconds);
}
