// Joining a game, choosing a seat, and sharing a phone.

import { button, folder, form, h, hint, labelled } from "./dom.js";
import { confirmFirst } from "./drawer.js";
import { send, TABLE } from "./session.js";

const STATES = { free: "", mine: "on this phone", taken: "taken", offline: "offline" };

let isAsking = false;

export function seatsPage(page, game) {
  const ownSeat = game?.seats.find(({ id }) => id === game.seat);
  return h("div", { key: "seats", class: "stack welcome" },
    page.waiting && h("section", { class: "plate now asking" },
      h("h2", {}, "Press Select on the device"),
      hint(page.queued ? "It is asking about another phone first." : `It asks about the phone that shows ${page.mark}.`)),
    page.refusal && h("p", { class: "plate refusal", role: "alert" }, page.refusal),
    ownSeat && ownSeatSection(game.id, ownSeat),
    page.table && ownSeatSection(TABLE, page.gmSeat),
    game?.joinable && !ownSeat && joinSection(game),
    seatChooser(page, game, Boolean(ownSeat)));
}

function joinSection(game) {
  const join = ({ name }) => askForSeat({ type: "join", game: game.id, name });
  const input = h("input", { name: "name", required: true, maxlength: 40, autocomplete: "off", autocapitalize: "words" });
  return form({ class: "plate stack now asking", "aria-label": "Join" }, join,
    h("h2", {}, `Join ${game.title}`), labelled("Your name", input), h("button", { class: "primary" }, "Join"));
}

function seatChooser(page, game, isSeated) {
  const seatButton = (gameId, seat, name) => {
    const take = () => askForSeat({ type: "take", game: gameId, seat: seat.id });
    return button({ key: seat.id, class: ["outcome", seat.state], "data-seat": seat.id }, take,
      name, STATES[seat.state] && h("small", {}, STATES[seat.state]));
  };
  const hasPins = page.shared || [...(game?.seats ?? []), page.gmSeat].some(({ state, pin }) => state === "mine" && pin);
  const pin = [
    labelled("PIN: 4 to 8 digits", pinInput({ id: "pin" })),
    hint("With a PIN you can share this phone, or keep your secrets if you lose it. Type it, then choose your seat."),
  ];
  return h("section", { class: "plate stack" },
    h("h2", {}, isSeated ? "Another seat" : game?.joinable ? "Or take a seat" : "Take a seat"),
    hasPins && pin,
    h("div", { class: "outcomes" },
      game?.seats.map((seat) => seatButton(game.id, seat, seat.name)),
      seatButton(TABLE, page.gmSeat, "GM or host")),
    !hasPins && folder("Use a PIN", pin));
}

function ownSeatSection(game, seat) {
  const setPin = async ({ pin }, element) => {
    const { error } = await send({ type: "setpin", game, pin });
    if (!error) element.reset();
  };
  const leave = () => confirmFirst(undefined, "Leave this seat, and its secrets?", "Leave", () => send({ type: "leave", game }));
  return h("section", { key: `${game}/${seat.id}`, class: "plate stack" },
    h("h2", {}, `Your seat: ${seat.name}`),
    form({ class: "beside", "aria-label": `PIN for ${seat.name}` }, setPin,
      labelled(seat.pin ? "A new PIN" : "A PIN, of 4 to 8 digits", pinInput({ name: "pin", required: true })),
      h("button", {}, "Set the PIN")),
    button({}, () => send({ type: "lock" }), "Lock, and hand the phone on"),
    button({}, leave, "Leave this seat"));
}

function pinInput(attributes) {
  return h("input", { type: "password", inputmode: "numeric", pattern: "[0-9]{4,8}", autocomplete: "off", ...attributes });
}

// The second half of a double tap would ask again, and without the PIN.
async function askForSeat(request) {
  if (isAsking) return;
  isAsking = true;
  await send({ ...request, pin: takePin() });
  isAsking = false;
}

// A PIN is used once, and never left in its box.
function takePin() {
  const box = document.getElementById("pin");
  const pin = box.value;
  box.value = "";
  return pin;
}
