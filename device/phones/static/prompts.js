// Prompts as buttons, forms, dials and menus. It knows the kinds of ask, and no game.

import { answer, dialValue, isInFlight, turnDial } from "./answers.js";
import { control, isComplete, outcomes } from "./asks.js";
import { button, folder, form, h } from "./dom.js";
import { Draft } from "./drafts.js";
import { drawerIn, openDrawer } from "./drawer.js";
import { redraw } from "./session.js";

const TAPPED_ASKS = ["choice", "card", "dice"];

// What marks an element as answering this prompt, for the guard on taps and for tests.
export function answering(prompt) {
  return { key: prompt.key, "data-key": prompt.key, "data-asking": prompt.id, "aria-busy": isInFlight(prompt) };
}

// Answers a prompt that asks nothing, and opens the form of any other.
export function take(view, prompt) {
  if (prompt.asks.length === 0) return answer(view, prompt);
  const { piece, secret } = drawerIn(view) ?? {};
  openDrawer(view, { prompt: prompt.key, piece, secret });
}

export function promptButton(view, prompt, look, words = prompt.caption || prompt.title) {
  const detail = look === "line" && (prompt.hint || prompt.why);
  return button({ ...answering(prompt), class: look }, () => take(view, prompt),
    words, detail && h("small", {}, detail));
}

export function promptForm(view, prompt) {
  const draft = new Draft(view, prompt);
  const automatic = sendsItself(prompt);
  const setter = (index) => (value) => {
    if (isInFlight(prompt)) return;
    const fresh = new Draft(view, prompt);
    fresh.set(index, value);
    if (automatic && isComplete(prompt.asks[index], value)) answer(view, prompt, { keepIfRefused: false });
    else redraw();
  };
  const [first] = prompt.asks;
  const controls = automatic && first.type === "choice"
    ? outcomes(first, setter(0))
    : prompt.asks.map((ask, index) =>
      h("div", { key: index, class: "ask" }, control(ask, draft.values[index], setter(index), view.game)));
  const isPartOfBatch = first.how === "batch" && draft.values[0]?.length > 0;
  const caption = prompt.caption || (prompt.role === "field" ? "Save" : "Done");
  return form({ ...answering(prompt), class: "stack", "aria-label": prompt.title }, () => answer(view, prompt),
    controls,
    !automatic && h("button", { class: "primary" }, caption),
    automatic && isPartOfBatch && h("button", { class: "chip" }, "Only these for now"));
}

export function dialControl(view, dial) {
  const [ask] = dial.asks;
  const turn = (value) => turnDial(view, dial, value);
  const plain = { ...ask, details: [] }; // what each option does would push the question off a phone
  return h("div", { key: dial.key, class: "ask", "data-key": dial.key },
    control(plain, dialValue(view, dial), turn, view.game));
}

// Prompts as nested folders, by their groups.
export function menu(view, prompts, depth = 0) {
  const entries = new Map();
  for (const prompt of prompts) {
    const key = depth < prompt.group.length ? `in ${prompt.group_keys[depth] ?? prompt.group[depth]}` : prompt.key;
    entries.set(key, [...(entries.get(key) ?? []), prompt]);
  }
  return [...entries.values()].map((inside) => {
    const title = inside[0].group[depth];
    if (title === undefined) return promptButton(view, inside[0], "line", inside[0].title);
    const contents = menu(view, inside, depth + 1);
    return entries.size === 1 ? contents : folder(title, contents);
  });
}

// One choice, card or throw goes as soon as it is whole, unless it corrects one or cannot be undone.
function sendsItself({ asks, role, final }) {
  if (asks.length !== 1 || role === "field" || final) return false;
  const [{ type, value }] = asks;
  return TAPPED_ASKS.includes(type) && (type === "choice" || value === null);
}
