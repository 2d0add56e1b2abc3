// Tells a player, who is looking at the table and not at the phone, that something needs them.

import { say } from "./dom.js";
import { isWaitedFor } from "./now.js";
import { noteSecrets } from "./secrets.js";
import { session } from "./session.js";

const SHOWN_MS = 3000;
const OWN_DOING_MS = 1500; // what comes this soon after an answer is taken to follow from it
const BUZZ_MS = [120, 80, 120];

let timer;

// `before` is the same seat's view on the last page, if it had one.
export function announceChanges(view, before) {
  const isOwnDoing = performance.now() - session.sentAt < OWN_DOING_MS;
  const { hasNew } = noteSecrets(view, isOwnDoing || view.isGm);
  if (hasNew) announce("Something for your eyes only");
  else if (before && !view.isGm && !isOwnDoing && isWaitedFor(view) && !isWaitedFor(before)) announce("Your turn");
}

function announce(words) {
  say("announcement", words);
  clearTimeout(timer);
  timer = setTimeout(() => say("announcement", ""), SHOWN_MS);
  if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate?.(BUZZ_MS);
}
