// A player teaches Vigil their own dice, by throwing them under the camera a few times.

import { button, folder, h, hint } from "../kit/dom.js";
import { sendNow } from "../state/session.js";

/** @import { View } from "../state/view.js" */

const ENOUGH_THROWS = 6;

/** @param {View} view @param {Wire.Page} page */
export function teachingFolder(view, { cameraWorks, teaching }) {
  return cameraWorks && !teaching && folder("Teach Vigil my dice",
    hint(`Throw your whole set about ${ENOUGH_THROWS} times. Vigil then reads them better, and knows a throw of them for yours. No game counts a throw meanwhile.`),
    button({}, () => sendNow({ type: "teach", game: view.game.id }), "Begin teaching"));
}

/** Everyone is told, since nobody's throw counts until it is over. @param {View} view @param {Wire.Page} page */
export function teachingSection(view, { teaching }) {
  if (!teaching) return null;
  const { owner, throws } = teaching;
  const isOwn = view.game.seats.some(({ id, name }) => id === view.viewer && name === owner);
  if (!isOwn) return h("p", { key: "teaching", class: "plate hint", role: "status" }, `Vigil is learning ${owner ? `${owner}’s` : "some"} dice, so no throw counts just now.`);
  return h("section", { key: "teaching", class: "plate stack now asking" },
    h("h2", {}, "Throw your whole set in the tray"),
    h("div", { class: "progress", style: { "--share": Math.min(throws / ENOUGH_THROWS, 1) } }),
    h("p", { role: "status" }, throws < ENOUGH_THROWS ? `${throws} of about ${ENOUGH_THROWS} throws so far.` : `${throws} throws. That should do.`),
    hint("After each throw, check the dice on Vigil’s screen, and press Next there."),
    button({ class: throws >= ENOUGH_THROWS && "primary" }, () => sendNow({ type: "teach", game: view.game.id, finish: true }), "Finish teaching"));
}
