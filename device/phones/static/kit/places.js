// A place on the screen keeps its meaning. When a control is tapped, moves or goes, its place is
// held for a while: a tap there on anything else was meant for what stood there, and is refused.

import { clearAlert, refuseTap } from "./alerts.js";

const REPEAT_MS = 700; // longer than any gap in a run of taps
const SLACK_PX = 4;
const EDGES = /** @type {const} */ (["left", "top", "right", "bottom"]);
const CONTROLS = "button, summary, a, .toggle, .picker";

/** @typedef {{meaning: string, box: DOMRect}} Standing */
/** @typedef {Standing & {from: number, until: number}} Hold */

/** @type {Hold[]} */
let holds = [];
/** @type {Hold | null} */
let lastTap = null;
/** @type {WeakMap<Element, number>} when each control came to be where it is, and to mean what it does */
const arrivals = new WeakMap();
let isPressRefused = false;
let releaseTimer = 0;

/**
 * Runs `draw`. The place of each control that it moves, changes, covers or removes is held for so
 * many milliseconds, which are 0 for a change that the player has just asked for.
 * @param {() => void} draw @param {number} holdMs
 */
export function keepingPlaces(draw, holdMs) {
  const started = performance.now();
  const before = standings();
  const inSight = [...before].filter(([control, { box }]) => isInSight(control, box));
  const anchor = holdMs > 0 && anchorAmong(inSight);
  const scrolled = scrollY;
  draw();
  const wasSentToTheTop = scrolled > 0 && scrollY === 0;
  if (anchor && !wasSentToTheTop) keepStill(anchor);

  const now = performance.now();
  // A slow phone may take much of a double tap's time to draw what the first tap asked for.
  if (holdMs === 0 && lastTap && lastTap.until > started) lastTap.until = now + REPEAT_MS;
  const after = standings();
  const arrived = [...after].filter(([control, standing]) => !isSame(standing, before.get(control)));
  for (const [control, standing] of holdMs > 0 ? inSight : []) {
    const isCovered = arrived.some(([, { box }]) => overlap(box, standing.box));
    if (isCovered || !isSame(standing, after.get(control))) holds.push({ ...standing, from: now, until: now + holdMs });
  }
  const known = new Set([...before.values()].map(({ meaning }) => meaning));
  for (const [control, standing] of arrived) {
    arrivals.set(control, now);
    if (holdMs > 0 && !known.has(standing.meaning)) control.dataset.settling = "new";
  }
  markSettling(after);
}

/** Whether the control that was tapped a moment ago is still there, and may be tapped again. */
export function isMidRun() {
  const tap = lastTap;
  if (!tap || tap.until < performance.now()) return false;
  return [...standings()].some(([control, { meaning }]) => meaning === tap.meaning && control.closest("main"));
}

/** Whether the finger that is down now came down on a held place. */
export function isPressMisplaced() {
  return isPressRefused;
}

function standings() {
  const controls = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(CONTROLS)]);
  const usable = controls.filter((control) => !control.closest("[inert], details:not([open]) > :not(summary)"));
  return new Map(usable.map((control) => [control, standingOf(control)]));
}

/** A control means its words, as an answer to one asking. @param {HTMLElement} control @returns {Standing} */
function standingOf(control) {
  const asking = control.closest("[data-asking]")?.getAttribute("data-asking");
  const words = control.dataset.means ?? control.getAttribute("aria-label") ?? control.textContent;
  return { meaning: `${asking} ${words}`, box: control.getBoundingClientRect() };
}

/** One that has grown is not, since it may now lie where another did. @param {Standing} one @param {Standing | undefined} other */
function isSame(one, other) {
  return one.meaning === other?.meaning && EDGES.every((edge) => Math.abs(one.box[edge] - other.box[edge]) < SLACK_PX);
}

/** @param {Element} control @param {DOMRect} box */
function isInSight(control, { x, width, top, bottom }) {
  const isAt = (/** @type {number} */ y) => control.contains(document.elementFromPoint(x + width / 2, y));
  return bottom > 0 && top < innerHeight && (isAt(top + SLACK_PX) || isAt(bottom - SLACK_PX));
}

/** What is being tapped, or else what is being read far down the page. @param {[HTMLElement, Standing][]} inSight */
function anchorAmong(inSight) {
  const onPage = inSight.filter(([control]) => control.closest("main")).map(([, standing]) => standing);
  const tapped = lastTap && lastTap.until > performance.now() ? lastTap.meaning : null;
  return onPage.find(({ meaning }) => meaning === tapped) ?? (scrollY > innerHeight / 2 && onPage[0]);
}

/** Scrolls, so that what has grown or shrunk above the anchor does not move it. @param {Standing} anchor */
function keepStill(anchor) {
  const alike = [...standings().values()].filter(({ meaning }) => meaning === anchor.meaning);
  const [shift] = alike.map(({ box }) => box.y - anchor.box.y).sort((a, b) => Math.abs(a) - Math.abs(b));
  const isWorthHidingTheTop = scrollY > 0 || shift > anchor.box.height / 2;
  if (shift && isWorthHidingTheTop) scrollBy(0, shift);
}

/** The places that are held against a control. @param {Element} control @param {string} meaning */
function holdsAgainst(control, meaning) {
  const arrived = arrivals.get(control) ?? 0;
  return holds.filter((hold) => hold.until > performance.now() && hold.from <= arrived && hold.meaning !== meaning);
}

/** Marks each control that stands on a held place. A new one is drawn faint until it is free. */
function markSettling(controls = standings()) {
  holds = holds.filter(({ until }) => until > performance.now());
  for (const [control, { meaning, box }] of controls) {
    const isHeld = holdsAgainst(control, meaning).some((hold) => overlap(hold.box, box));
    if (isHeld) control.dataset.settling ??= "moved";
    else delete control.dataset.settling;
  }
  clearTimeout(releaseTimer);
  const soonest = Math.min(...holds.map(({ until }) => until));
  if (holds.length > 0) releaseTimer = setTimeout(() => markSettling(), soonest - performance.now() + 1);
}

/** @param {DOMRect} one @param {DOMRect} other */
function overlap(one, other) {
  return one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
}

/** @param {Event} event */
function controlOf({ target }) {
  return /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest(CONTROLS) : null);
}

addEventListener("pointerdown", (event) => {
  const control = controlOf(event);
  const finger = new DOMRect(event.clientX - SLACK_PX / 2, event.clientY - SLACK_PX / 2, SLACK_PX, SLACK_PX);
  const against = control ? holdsAgainst(control, standingOf(control).meaning) : [];
  isPressRefused = against.some(({ box }) => overlap(box, finger));
  // A run of taps lasts until it pauses, whatever each of them lands on.
  for (const hold of holds) {
    const isLive = hold.until > performance.now();
    if (isLive && overlap(hold.box, finger)) hold.until = Math.max(hold.until, performance.now() + REPEAT_MS);
  }
}, true);

addEventListener("click", (event) => {
  const control = controlOf(event);
  const isByKeyboard = event.detail === 0;
  if (!control || isByKeyboard) return;
  if (isPressRefused) {
    event.preventDefault();
    event.stopPropagation();
    refuseTap("that spot has just changed. Look, and tap again.");
    return;
  }
  clearAlert();
  const now = performance.now();
  lastTap = { ...standingOf(control), from: now, until: now + REPEAT_MS };
  holds.push(lastTap);
}, true);
