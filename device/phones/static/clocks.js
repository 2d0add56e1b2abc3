// Real time that is running out.

import { h } from "./dom.js";
import { session } from "./session.js";

// `ends` is by the table's clock. While it is paused there is none, but so many seconds `left`.
export function timeLeft({ ends, left }) {
  if (ends) return h("span", { class: "time", role: "timer", "data-ends": ends }, until(ends));
  return h("span", { class: "time paused", role: "timer" }, inFigures(left ?? 0));
}

function until(ends) {
  return inFigures(Math.max(ends - session.link.now, 0));
}

function inFigures(seconds) {
  const whole = Math.ceil(seconds);
  const hours = Math.floor(whole / 3600);
  const minutes = Math.floor(whole / 60) % 60;
  const twoDigits = (number) => String(number).padStart(2, "0");
  const start = hours ? `${hours}:${twoDigits(minutes)}` : minutes;
  return `${start}:${twoDigits(whole % 60)}`;
}

setInterval(() => {
  for (const time of document.querySelectorAll("[data-ends]")) time.firstChild.data = until(Number(time.dataset.ends));
}, 500);
