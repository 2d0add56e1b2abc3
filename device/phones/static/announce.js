// Tells a player, who is looking at the table and not at the phone, that something needs them.

import { say } from "./dom.js";
import { isWaitedFor } from "./now.js";
import { noteSecrets } from "./secrets.js";
import { isOwnDoing } from "./session.js";

const SHOWN_MS = 3000;
const BUZZ_MS = [120, 80, 120];

let timer;

// `before` is the same seat's view on the last page, if it had one.
export function announceChanges(view, before) {
  const isQuiet = isOwnDoing() || view.isGm;
  const { hasNew } = noteSecrets(view, isQuiet);
  const hasTurnCome = before && isWaitedFor(view) && !isWaitedFor(before);
  if (hasNew) announce("Something for your eyes only");
  else if (hasTurnCome && !isQuiet) announce("Your turn");
}

function announce(words) {
  say("announcement", words);
  clearTimeout(timer);
  timer = setTimeout(() => say("announcement", ""), SHOWN_MS);
  if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate?.(BUZZ_MS);
}
