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
  else if (hasTurnCome && !isQuiet) announce(YOUR_TURN);
  else if (hasTurnGone && part("#announcement").textContent === YOUR_TURN) patch(part("#announcement"));
}

/** @param {string} words */
function announce(words) {
  patch(part("#announcement"), words);
  clearTimeout(timer);
  timer = setTimeout(() => patch(part("#announcement")), SHOWN_MS);
  if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate?.(BUZZ_MS);
}
