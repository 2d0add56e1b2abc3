// A page for each state of a seat, which says what to do next. The table decides the states.

import { reassure, refuseTap } from "../kit/alerts.js";
import { button, folder, form, h, hint, labelled, small } from "../kit/dom.js";
import { confirmFirst } from "../state/drawer.js";
import { discard, letters } from "../state/outbox.js";
import { redraw, sendNow } from "../state/session.js";
import { TABLE } from "../state/view.js";

const SEAT_STATES = { free: "", mine: "on this phone", taken: "taken", offline: "offline" };
const LONGEST_NAME = 40;

/** @typedef {{game: number, seat: string}} Picked */

/** @type {Picked | null} the seat whose PIN is being asked for */
let picked = null;
let isAsking = false;

/** @param {Wire.Page} page @param {Wire.Game | undefined} game */
export function seatsPage(page, game) {
  const seats = [...(game?.seats ?? []).map((seat) => ({ seat, at: game?.id ?? TABLE })), { seat: page.gmSeat, at: TABLE }];
  const asked = seats.find(({ seat, at }) => seat.id === picked?.seat && at === picked.game);
  const own = game?.seats.find(({ id }) => id === game.seat);
  const standing = standingSection(page, game);
  const join = game?.joinable && !own && joinSection(page, game);
  // Whoever has had a seat on this phone is more likely to want that than a new one.
  const sections = () => [
    standing,
    game && own && ownSeatSection(game.id, own),
    page.table && ownSeatSection(TABLE, page.gmSeat),
    !standing && join,
    h("section", { key: "chooser", class: "plate stack" },
      h("h2", {}, own ? "Another seat" : join && !standing ? "Or take a seat" : "Take a seat"),
      h("div", { class: "outcomes" }, seats.map(({ seat, at }) => seat !== own && seatButton(page, game, at, seat))),
      hint(latecomersHint(game))),
    standing && join,
  ];
  return h("div", { key: "seats", class: "stack welcome" },
    !page.waiting && (asked ? pinSection(page, asked.at, asked.seat) : sections()));
}

/** What stands over every page: another phone's request, this phone's own, and sealed secrets. @param {Wire.Page} page @param {Wire.Game | undefined} game */
export function seatNotices(page, game) {
  return [
    page.claim && claimSection(page.claim),
    page.waiting && waitingSection(page),
    page.refusal && h("p", { class: "plate refusal", role: "alert" }, page.refusal),
    !page.waiting && game?.standing === "sealed" && sealedSection(game.id, "This seat’s"),
    !page.waiting && page.gmStanding === "sealed" && sealedSection(TABLE, "The GM’s"),
  ];
}

/** @param {Wire.Page} page @param {Wire.Game | undefined} game */
function standingSection(page, game) {
  const standings = [game?.standing, page.gmStanding];
  const notice = (/** @type {string} */ title, /** @type {string} */ words) =>
    h("section", { key: "standing", class: "plate stack now asking" }, h("h2", {}, title), hint(words));
  if (standings.includes("displaced")) return notice("Another phone has your seat now", "If it should not, pick the seat again below.");
  const isLocked = standings.includes("locked") && !game?.seat && !page.table;
  return isLocked && notice("This phone is locked", "Pick your seat, and give its PIN. A new guest takes a seat with a PIN of their own.");
}

/** @param {Wire.Game | undefined} game */
function latecomersHint(game) {
  if (!game) return "No game is open. Start one on the device, or from the GM’s seat.";
  if (game.joinable || game.over) return "";
  const who = game.seat ? "For a new character, ask" : "Not here? Ask";
  return `${who} the GM or host to choose “A latecomer joins”, and the seat will appear.`;
}

/** @param {Wire.Page} page @param {Wire.Game} game */
function joinSection(page, game) {
  const input = h("input", { name: "name", required: true, maxlength: LONGEST_NAME, autocomplete: "off", autocapitalize: "words" });
  return form({ key: "join", class: "plate stack now asking", "aria-label": "Join" }, ({ name, pin = "" }) => ask({ type: "join", game: game.id, name, pin }),
    h("h2", {}, `Join ${game.title}`),
    labelled("Your name", input),
    page.shared && pinBox("Choose a PIN, of 4 to 8 digits"),
    h("button", { class: "primary" }, "Join"));
}

/** @param {Wire.Page} page @param {Wire.Game | undefined} game @param {number} at @param {Wire.Seat} seat */
function seatButton(page, game, at, seat) {
  if (at === TABLE && page.table) return null;
  const isSecondGuest = at !== TABLE && game?.seat;
  const take = () => (seat.pin || page.shared || isSecondGuest ? pick({ game: at, seat: seat.id }) : ask({ type: "take", game: at, seat: seat.id }));
  return button({ key: seat.id, class: ["outcome", seat.state], "data-seat": seat.id }, take,
    at === TABLE ? "GM or host" : seat.name, small(SEAT_STATES[seat.state]));
}

/** @param {Wire.Page} page @param {number} game @param {Wire.Seat} seat */
function pinSection(page, game, seat) {
  const take = async (pin = "") => (await ask({ type: "take", game, seat: seat.id, pin })) && pick(null);
  const submit = (/** @type {Record<string, string>} */ { pin }, /** @type {HTMLFormElement} */ element) => {
    element.reset(); // a PIN is never left in its box
    take(pin);
  };
  const mayDoWithout = !page.shared && seat.state !== "mine";
  return form({ key: "pin", class: "plate stack now asking", "aria-label": `The seat of ${seat.name}` }, submit,
    h("h2", {}, `The seat of ${seat.name}`),
    pinBox(seat.pin ? "Its PIN" : "Choose a PIN, of 4 to 8 digits"),
    !seat.pin && hint("Everyone who shares a phone opens their seat with a PIN of their own."),
    h("div", { class: "choices" }, button({}, () => pick(null), "Cancel"), h("button", { class: "primary" }, "Take the seat")),
    mayDoWithout && button({}, () => take(), seat.pin ? "I don’t have the PIN" : "Nobody shares this phone"));
}

/** @param {Wire.Page} page */
function waitingSection({ askingOldPhone, queued, mark }) {
  const onDevice = queued ? "It is asking about another phone first." : "Check that it names this mark.";
  return h("section", { key: "waiting", class: "plate stack now asking", role: "status" },
    h("h2", {}, askingOldPhone ? "Answer on the seat’s old phone" : "Press Select on the device"),
    markOf("This phone shows", mark),
    hint(askingOldPhone ? "If the old one does not answer, the device will ask the table." : onDevice),
    button({}, () => ask({ type: "withdraw" }), "Cancel"));
}

/** It is large, to be compared across a table. @param {string} words @param {string} mark */
function markOf(words, mark) {
  return h("p", { class: "mark" }, small(words), mark);
}

/** @param {Wire.Claim} claim */
function claimSection({ id, name, mark, atStake, forSecrets }) {
  const choice = (/** @type {Wire.HandOver["consent"]} */ consent, /** @type {string} */ words) =>
    button({ class: "outcome", "data-consent": consent }, () => ask({ type: "handover", claim: id, consent }), words);
  const hasSecrets = atStake && !forSecrets;
  return h("section", { key: "claim", class: "plate stack now asking", role: "alert", "data-asking": id },
    h("h2", {}, `Another phone asks for the ${forSecrets ? "secrets" : "seat"} of ${name}`),
    markOf("That phone shows", mark),
    choice("no", "Refuse"),
    hasSecrets && choice("without", "Give it the seat, without the secrets"),
    choice("with", forSecrets ? "Give it the secrets" : hasSecrets ? "Give it the seat, with the secrets" : "Give it the seat"));
}

/** @param {number} game @param {string} whose */
function sealedSection(game, whose) {
  return h("div", { key: `sealed/${game}`, class: "plate folders" }, folder(`${whose} earlier secrets are sealed`,
    hint("They are kept, and they count. You can play on without them."),
    form({ class: "beside" }, ({ pin }, element) => {
      element.reset();
      ask({ type: "unseal", game, pin });
    }, pinBox("The seat’s old PIN"), h("button", {}, "Open them")),
    button({}, () => ask({ type: "unseal", game, pin: "" }), "Ask for them", small("from the old phone, or the table"))));
}

/** @param {number} game @param {Wire.Seat} seat */
function ownSeatSection(game, seat) {
  const setPin = async (/** @type {Record<string, string>} */ { pin }, /** @type {HTMLFormElement} */ element) => {
    if (!(await ask({ type: "setpin", game, pin }))) return;
    element.reset();
    reassure(`The PIN for ${seat.name} is set.`);
  };
  const question = game === TABLE ? "Leave the GM’s seat? Its secrets are sealed." : `Leave this seat? ${seat.name} sits out, and any secrets are sealed.`;
  return h("section", { key: `${game}/${seat.id}`, class: "plate stack" },
    h("h2", {}, `Your seat: ${seat.name}`),
    form({ class: "beside", "aria-label": `PIN for ${seat.name}` }, setPin,
      pinBox(seat.pin ? "A new PIN" : "A PIN, of 4 to 8 digits"), h("button", {}, "Set the PIN")),
    seat.pin ? button({}, () => ask({ type: "lock" }), "Lock, and hand the phone on") : hint("Set a PIN to share this phone with another guest."),
    button({}, () => confirmFirst(undefined, question, "Leave", () => ask({ type: "leave", game })), "Leave this seat"));
}

/** @param {string} label */
function pinBox(label) {
  const attributes = { name: "pin", type: "password", inputmode: "numeric", pattern: "[0-9]{4,8}", title: "4 to 8 digits" };
  return labelled(label, h("input", { ...attributes, required: true, autocomplete: "off" }));
}

/** @param {Picked | null} seat */
function pick(seat) {
  picked = seat;
  redraw();
}

/** Resolves to whether it was carried out. It must not overtake what the seat has still to send. @param {Wire.Message} message */
async function ask(message) {
  if (isAsking || letters.some(({ state }) => state === "waiting")) {
    refuseTap("something is still on its way.");
    return false;
  }
  letters.filter(({ state }) => state === "refused").forEach(discard); // a reason may be secret, and the phone about to change hands
  isAsking = true;
  const isDone = await sendNow(message);
  isAsking = false;
  return isDone;
}
