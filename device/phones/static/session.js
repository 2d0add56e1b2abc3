// What this phone knows: the latest page from the table, and how to speak back to it.

import { whenUntouched } from "./fingers.js";
import { Link } from "./link.js";

export const TABLE = 0; // in place of a game's id, for what belongs to the whole table

const OWN_DOING_MS = 1500;

export const session = {
  latest: null, // the newest page
  shown: null, // the page that is drawn, which lags while a finger is down
  link: null,
};

const events = new EventTarget();
let sentAt = -Infinity;

// `adopt(page, previous)` is called as each page is about to be drawn, and `draw` after any change.
export function connect(adopt, draw) {
  const receive = (page) => {
    session.latest = page;
    events.dispatchEvent(new Event("page"));
    whenUntouched(() => {
      const previous = session.shown;
      session.shown = session.latest;
      if (session.shown) adopt(session.shown, previous);
      redraw();
    });
  };
  const shutOut = () => Object.assign(session, { latest: null, shown: null });
  events.addEventListener("redraw", () => session.shown && draw(session.shown));
  session.link = new Link("/socket", receive, shutOut);
}

export function redraw() {
  events.dispatchEvent(new Event("redraw"));
}

// Resolves to {error, lost}. The error is "" if the message was accepted.
export function send(message) {
  sentAt = performance.now();
  return session.link.send(message);
}

// Whether this phone has only just sent something, so that a change probably follows from that.
export function isOwnDoing() {
  return performance.now() - sentAt < OWN_DOING_MS;
}

// Resolves when another page arrives, or after so many milliseconds.
export function nextPage(patience) {
  return new Promise((resolve) => {
    events.addEventListener("page", resolve, { once: true });
    setTimeout(resolve, patience);
  });
}
