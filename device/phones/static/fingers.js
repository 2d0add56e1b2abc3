// Keeps the page from changing under a finger, and a tap from landing on the wrong control.

const SETTLING_MS = 350; // longer than the gap in a double tap
const LONGEST_WAIT_MS = 3000; // in case the browser never says that the finger has lifted
const CLICK_MS = 40; // from a finger lifting to its click
const SLACK_PX = 12;
const CONTROLS = "button, summary";

let pressedAt = null;
let waiting = null;

// Runs `change` now, or as soon as no finger is down. A later change replaces one that waits.
export function whenUntouched(change) {
  waiting = change;
  if (pressedAt === null) runWaiting();
}

// Runs `draw`. For a moment afterwards, a control that has appeared, moved, been uncovered or
// come to answer another question takes no tap, since that was meant for whatever was there before.
export function guardingTaps(draw) {
  const before = new Map(controls().map((control) => [control, standing(control)]));
  draw();
  const changed = controls().filter((control) => !isSame(before.get(control), standing(control)));
  for (const control of changed) {
    control.dataset.settling = "";
    clearTimeout(control.settlingTimer);
    control.settlingTimer = setTimeout(() => delete control.dataset.settling, SETTLING_MS);
  }
}

function controls() {
  return [...document.querySelectorAll(CONTROLS)];
}

function standing(control) {
  const { x, y } = control.getBoundingClientRect();
  const isCovered = Boolean(control.closest("[inert]"));
  return { x, y, isCovered, asking: control.closest("[data-asking]")?.dataset.asking };
}

function isSame(before, after) {
  if (!before || before.asking !== after.asking || before.isCovered !== after.isCovered) return false;
  return Math.hypot(before.x - after.x, before.y - after.y) < SLACK_PX;
}

function runWaiting() {
  const change = waiting;
  waiting = null;
  change?.();
}

function lift(press) {
  if (pressedAt !== press) return;
  pressedAt = null;
  runWaiting();
}

let pressedTooSoon = false;

addEventListener("pointerdown", (event) => {
  pressedAt = event.timeStamp;
  pressedTooSoon = Boolean(event.target.closest("[data-settling]"));
  setTimeout(lift, LONGEST_WAIT_MS, pressedAt);
}, true);

for (const ending of ["pointerup", "pointercancel"]) {
  addEventListener(ending, () => setTimeout(lift, CLICK_MS, pressedAt), true);
}

addEventListener("click", (event) => {
  const byKeyboard = event.detail === 0;
  if (byKeyboard || !pressedTooSoon) return;
  event.preventDefault();
  event.stopPropagation();
}, true);
