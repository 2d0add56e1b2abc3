// Tells a player, who is looking at the table and not at the phone, that something needs them.

import { part, patch } from "../kit/dom.js";
import { isOwnDoing } from "../state/outbox.js";
import { isWaitedFor } from "./focus.js";
import { noteSecrets } from "./secrets.js";

/** @import { View } from "../state/view.js" */

const YOUR_TURN = "Your turn";
const SHOWN_MS = 3000;
const BUZZ_MS = [120, 80, 120];

let timer = 0;

/** @param {View} view @param {View | undefined} before the same seat's view on the last page, if it had one */
export function announceChanges(view, before) {
  const isQuiet = isOwnDoing() || view.isGm;
  const hasNewSecret = noteSecrets(view, isQuiet);
  const hasTurnCome = before && isWaitedFor(view) && !isWaitedFor(before);
  const hasTurnGone = before && !view.isGm && isWaitedFor(before) && !isWaitedFor(view);
  if (hasNewSecret) announce("Something for your eyes only");
  else if (before && hasSecretRunOut(view, before)) announce("Your countdown has run out");
  else if (hasTurnCome && !isQuiet) announce(YOUR_TURN);
  else if (hasTurnGone && part("#announcement").textContent === YOUR_TURN) patch(part("#announcement"));
}

/** The room hears a public one, but only this phone can tell of a secret one. @param {View} view @param {View} before */
function hasSecretRunOut(view, before) {
  return Object.entries(view.game.timers).some(([id, { left }]) => left === 0 && before.game.timers[id]?.ends && view.secretAround(id));
}

/** @param {string} words */
function announce(words) {
  patch(part("#announcement"), words);
  clearTimeout(timer);
  timer = setTimeout(() => patch(part("#announcement")), SHOWN_MS);
  if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate?.(BUZZ_MS);
}
