// Choosing a seat, and sharing a phone.

import { form, h, labelled } from "./dom.js";

const STATES = { free: "", mine: "on this phone", taken: "taken", offline: "offline" };
const TABLE = 0;

function pinInput(required = false) {
  return h("input", { type: "password", inputMode: "numeric", pattern: "[0-9]{4,8}", autocomplete: "off", required });
}

export function seatParts(page, game, send) {
  const seats = [...(game?.seats ?? []).map((seat) => [game.id, seat]), [TABLE, page.gmSeat]];
  const waiting = () => h("section", { className: "step" }, h("h2", {}, "Press Select on the device"),
    h("p", {}, `It asks about the phone that shows ${page.mark}.`));
  return [
    page.waiting && { key: "waiting", build: waiting },
    { key: "seats", data: [game?.id, game?.joinable], build: () => chooser(game, send), update: (section) => offer(section, seats, send) },
  ];
}

function chooser(game, send) {
  const name = h("input", { required: true, maxLength: 40 });
  const pin = pinInput();
  const join = () => send({ type: "join", game: game.id, name: name.value, pin: pin.value });
  const section = h("section", {},
    h("h2", {}, "Take a seat"),
    labelled("PIN: optional, 4 to 8 digits", pin),
    h("p", { className: "hint" }, "With a PIN you can share this phone, or keep your secrets if you lose it."),
    h("div", { className: "seats" }),
    game?.joinable && form([labelled("Or add a seat, named", name), h("button", { className: "quiet" }, "Add and sit")], join));
  return Object.assign(section, { pin });
}

function offer(section, seats, send) {
  const listed = JSON.stringify(seats);
  if (section.listed === listed) return;
  section.listed = listed;
  section.querySelector(".seats").replaceChildren(...seats.map(([game, seat]) => {
    const onclick = async () => {
      await send({ type: "take", game, seat: seat.id, pin: section.pin.value });
      section.pin.value = "";
    };
    const name = game === TABLE ? "GM or host" : seat.name;
    return h("button", { className: seat.state === "free" ? "" : "quiet", onclick }, name, h("small", {}, STATES[seat.state]));
  }));
}

export function pinPart(game, seat, send) {
  const build = () => {
    const pin = pinInput(true);
    const setPin = async () => (await send({ type: "setpin", game, pin: pin.value })) && (pin.value = "");
    const leave = () => confirm("Its secrets are dropped. Leave this seat?") && send({ type: "leave", game });
    return h("details", {}, h("summary", {}, `Seat and PIN: ${seat.name}`),
      form([labelled(seat.pin ? "A new PIN" : "PIN, 4 to 8 digits", pin), h("button", {}, "Set the PIN")], setPin),
      h("button", { className: "quiet", onclick: () => send({ type: "lock" }) }, "Lock, and hand the phone on"),
      h("button", { className: "quiet", onclick: leave }, "Leave this seat"));
  };
  return { key: "pin", data: [game, seat], build };
}
