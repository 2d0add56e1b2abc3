// A control for each kind of ask. Each takes the ask, its value, a function that sets a new value,
// and the game.

import { button, h, hint, labelled } from "./dom.js";
import { cardFace, dieFace, dieKind, dieLabel, JOKER, RANKS, SUITS } from "./faces.js";

const MOST_SLOTS = 7; // dice in one row, each large enough to tap
const MOST_SEGMENTS = 6;
const MOST_SEGMENT_LETTERS = 30; // all the options of one row together

const CONTROLS = { choice, toggle, number, sheet, text, dice, card };

export function control(ask, value, set, game) {
  return CONTROLS[ask.type](ask, value, set, game);
}

// Whether the value is a whole answer. The table decides whether it is a legal one.
export function isComplete(ask, value) {
  if (ask.type === "dice") return value?.length === ask.count;
  if (ask.type === "card" && value === JOKER) return true;
  if (ask.type === "card") return RANKS.includes(value?.slice(0, -1)) && value.at(-1) in SUITS;
  if (ask.type === "choice") return ask.options.some(([key]) => key === value);
  return value !== null;
}

// Every option as a button of its own, with what it does or why it is barred.
export function outcomes(ask, choose) {
  const details = new Map([...ask.details, ...ask.barred]);
  const barred = new Map(ask.barred);
  const isWordy = ask.details.length > 0 || ask.options.some(([, words]) => words.length > 16);
  const options = ask.options.map(([key, words]) =>
    button({ key, class: "outcome", "data-value": key, disabled: barred.has(key) }, () => choose(key),
      words, details.has(key) && h("small", {}, details.get(key))));
  return h("div", { class: ["outcomes", isWordy && "wordy"], role: "group", "aria-label": ask.label }, options);
}

function choice(ask, value, set) {
  const barred = new Map(ask.barred);
  const detail = hint(new Map(ask.details).get(value));
  const letters = ask.options.map(([, words]) => words).join("").length;
  if (ask.options.length <= MOST_SEGMENTS && letters <= MOST_SEGMENT_LETTERS) {
    return [segments(ask.label, ask.options, value, set, barred), detail];
  }
  const options = ask.options.map(([key, words]) => h("option", { key, value: key, disabled: barred.has(key) }, words));
  const isChosen = isComplete(ask, value);
  const blank = !isChosen && h("option", { value: "" }, "Choose…");
  const attributes = { value: isChosen ? value : "", required: !isChosen, onchange: ({ target }) => set(target.value) };
  return [labelled(ask.label, h("select", attributes, blank, options)), detail];
}

function segments(label, options, value, set, barred = new Map()) {
  const buttons = options.map(([key, words]) =>
    button({ key, "data-value": key, "aria-pressed": key === value, disabled: barred.has(key) }, () => set(key), words));
  return group(label, h("div", { class: "segments" }, buttons));
}

function toggle(ask, value, set) {
  const box = h("input", { type: "checkbox", checked: value, onchange: ({ target }) => set(target.checked) });
  return h("label", { class: "toggle" }, box, ask.label);
}

function number(ask, value, set) {
  // Play can carry a number past the range that may be typed.
  const min = Math.min(ask.low, ask.value ?? ask.low);
  const max = Math.max(ask.high, ask.value ?? ask.high);
  if (max - min < MOST_SEGMENTS) {
    const numbers = Array.from({ length: max - min + 1 }, (_, index) => [min + index, String(min + index)]);
    return segments(ask.label, numbers, value, set);
  }
  const nudge = (sign, words, by) => {
    const next = Math.min(Math.max(value === null ? min : value + by, min), max);
    return button({ "aria-label": `${words} ${ask.label}` }, () => set(next), sign);
  };
  return group(ask.label, h("div", { class: "stepper" },
    nudge("−", "Lower", -1), numberBox(ask.label, value, set, min, max), nudge("+", "Raise", 1)));
}

// While it has the keyboard it shows what is typed, and the number counts once that is done.
function numberBox(label, value, set, min, max) {
  const typing = document.activeElement?.typingIn === label ? document.activeElement : null;
  return h("input", {
    type: "number",
    min,
    max,
    required: true,
    "aria-label": label,
    value: typing ? typing.value : value,
    onfocus: ({ target }) => target.select(),
    oninput: ({ target }) => (target.typingIn = label),
    onchange: ({ target }) => {
      target.typingIn = null;
      set(Number.isNaN(target.valueAsNumber) ? value : target.valueAsNumber);
    },
  });
}

function sheet(ask, value, set) {
  return number({ ...ask, label: `${ask.label}, in percent`, low: 0, high: 100 }, value, set);
}

function text(ask, value, set) {
  const input = h("input", {
    value,
    maxlength: ask.longest,
    required: !ask.optional,
    autocomplete: "off",
    onfocus: ({ target }) => value === ask.value && target.select(),
    oninput: ({ target }) => set(target.value),
  });
  const { suggestions } = ask;
  const suggest = () => set(suggestions[(suggestions.indexOf(value) + 1) % suggestions.length]);
  return h("div", { class: "beside" }, labelled(ask.label, input),
    suggestions.length > 0 && button({ "aria-label": `Suggest: ${ask.label}` }, suggest, "Suggest"));
}

// The faces to tap, under the dice that have been entered. Tapping one of those takes it back.
function dice(ask, value, set, game) {
  const kind = dieKind(game, ask.kind || `d${ask.sides}`);
  const entered = value ?? [];
  const places = Array.from({ length: ask.count }, (_, index) => entered[index]);
  const isLongThrow = ask.value === null && ask.count > MOST_SLOTS;
  const faces = kind.faces.map((face) => {
    const attributes = { "data-value": face, "aria-label": dieLabel(kind, face), disabled: entered.length >= ask.count };
    return button(attributes, () => set([...entered, face]), dieFace(kind, face));
  });
  const rows = Math.ceil(kind.faces.length / MOST_SLOTS);
  const columns = Math.ceil(kind.faces.length / rows);
  const showsSlots = ask.count > 1 || entered.length > 0;
  return h("div", { class: "dice-pad", role: "group", "aria-label": ask.label },
    showsSlots && (isLongThrow ? diceStrip : diceSlots)(kind, places, entered, set),
    h("div", { class: "faces", style: { "--columns": columns } }, faces));
}

function diceSlots(kind, places, entered, set) {
  const slots = places.map((face, index) => {
    if (face === undefined) return h("span", { key: index, class: "slot" }, dieFace(kind));
    const remove = () => set(entered.filter((_, other) => other !== index));
    const words = `Take back the ${dieLabel(kind, face)}`;
    return button({ key: index, class: "slot", "aria-label": words }, remove, dieFace(kind, face));
  });
  return h("div", { class: "slots" }, slots);
}

// Too many dice for each to be a target. The whole row takes back the last.
function diceStrip(kind, places, entered, set) {
  const attributes = { class: "strip", "aria-label": "Take back the last die", disabled: entered.length === 0 };
  return button(attributes, () => set(entered.slice(0, -1)),
    h("span", { class: "dice" }, places.map((face) => dieFace(kind, face))),
    h("small", {}, entered.length > 0 ? "Undo" : ""));
}

// A rank and a suit, in either order. Until both are chosen, "?" stands for the other.
function card(ask, value, set) {
  const chosen = value && value !== JOKER ? value : "??";
  const rank = chosen.slice(0, -1);
  const suit = chosen.at(-1);
  const suits = Object.entries(SUITS).map(([key, { sign, name }]) => {
    const attributes = { class: ["suit", name], "data-value": key, "aria-label": name, "aria-pressed": key === suit };
    return button(attributes, () => set(rank + key), sign);
  });
  const ranks = RANKS.map((key) => {
    const attributes = { class: ["rank", SUITS[suit]?.name], "data-value": key, "aria-label": key, "aria-pressed": key === rank };
    return button(attributes, () => set(key + suit), key, h("small", {}, SUITS[suit]?.sign));
  });
  const joker = ask.jokers && button({ "data-value": JOKER, "aria-pressed": value === JOKER }, () => set(JOKER), "Joker");
  return h("div", { class: "card-pad", role: "group", "aria-label": ask.label },
    h("div", { class: "suits" }, suits),
    h("div", { class: "ranks" }, ranks, isComplete(ask, value) && cardFace(value)), joker);
}

function group(label, row) {
  return h("div", { class: "field row", role: "group", "aria-label": label },
    h("span", { class: "label", "aria-hidden": true }, label), row);
}
