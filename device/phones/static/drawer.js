// What has slid up over the page. It is one of these, and all but the last survive a reload:
//   {piece}          a piece, and what can be done to it
//   {prompt}         one prompt's form, with the `piece` that it was reached from, if any
//   {help}           what a prompt means
//   {confirm, yes}   a question to agree to first
// With `secret` it holds a secret, so it closes by itself and does not come back after a reload.

import { recall, remember } from "./memory.js";
import { redraw } from "./session.js";

const SECRET_MS = 15_000; // since it was last touched

let open = null;
let secretTimer;

export function drawerIn(view) {
  return open?.view.id === view?.id ? open?.contents : undefined;
}

// With no view, it is over a page that belongs to no seat.
export function openDrawer(view, contents) {
  open = { view: view ?? {}, contents };
  if (view) remember(view, "drawer", contents.secret || contents.confirm ? undefined : contents);
  prolongSecret();
  redraw();
}

export function closeDrawer() {
  dropDrawer();
  redraw();
}

// Closes it while the page is being drawn anyway.
export function dropDrawer() {
  if (open?.view.id && recall(open.view, "drawer")) remember(open.view, "drawer", undefined);
  open = null;
}

export function reopenDrawer(view) {
  const contents = recall(view, "drawer");
  if (contents) open = { view, contents };
}

// Calls `yes` once the question is agreed to.
export function confirmFirst(view, question, caption, yes) {
  openDrawer(view, { confirm: question, caption, yes, secret: drawerIn(view)?.secret });
}

function hideSecret() {
  if (open?.contents.secret) closeDrawer();
}

function prolongSecret() {
  clearTimeout(secretTimer);
  secretTimer = setTimeout(hideSecret, SECRET_MS);
}

for (const use of ["pointerdown", "input", "keydown"]) addEventListener(use, prolongSecret, true);
addEventListener("keydown", ({ key }) => key === "Escape" && closeDrawer());
document.addEventListener("visibilitychange", hideSecret);
