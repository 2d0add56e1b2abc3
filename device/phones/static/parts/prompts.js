// Prompts as buttons, forms, dials and menus. It knows the kinds of ask, and no game.

import { button, folder, form, h, small } from "../kit/dom.js";
import { answer, dialValue, isAnswered, isTooLate, nudge, refusalOf, turnDial } from "../state/answers.js";
import { Draft, discardDraft } from "../state/drafts.js";
import { drawerIn, openDrawer } from "../state/drawer.js";
import { discard } from "../state/outbox.js";
import { redraw } from "../state/session.js";
import { isNudge } from "../state/view.js";
import { control, isComplete, outcomes } from "./asks.js";

/** @import { Child } from "../kit/dom.js" */
/** @import { View } from "../state/view.js" */

/** What marks an element as answering one asking of a prompt. @param {View} view @param {Wire.Prompt} prompt */
export function answering(view, prompt) {
  return { key: prompt.key, "data-key": prompt.key, "data-asking": prompt.id, "aria-busy": isAnswered(view, prompt) };
}

/** Answers a prompt that asks nothing, and opens the form of any other. @param {View} view @param {Wire.Prompt} prompt */
export function take(view, prompt) {
  if (isNudge(prompt)) nudge(view, prompt);
  else if (prompt.asks.length === 0) answer(view, prompt, []);
  else openDrawer(view, { prompt: prompt.key, secret: drawerIn(view)?.secret });
}

/** @param {Wire.Prompt} prompt */
export function verbOf(prompt) {
  return prompt.caption || prompt.title;
}

/** The words, after the name of whoever the prompt is for if that is someone else. @param {View} view @param {Wire.Prompt} prompt */
export function withOwner(view, prompt, words = prompt.title) {
  const name = view.nameOf(prompt.to);
  return name && !words.includes(name) ? `${name}: ${words}` : words;
}

/**
 * The words for a button that stands apart from its piece. An action's verb will not do where its
 * title says the same and more, or where the verb belongs on the form that it opens.
 * @param {Wire.Prompt} prompt
 */
export function labelOf(prompt) {
  const { role, asks, title, caption } = prompt;
  return role !== "step" && (asks.length > 0 || title.toLowerCase().includes(caption.toLowerCase())) ? title : verbOf(prompt);
}

/**
 * A button that says what it does. An action whose verb does not say to what has its title too.
 * @param {View} view @param {Wire.Prompt} prompt @param {string} look @param {string} [words]
 */
export function promptButton(view, prompt, look, words = labelOf(prompt)) {
  const isUntold = prompt.role !== "step" && !words.includes(prompt.title);
  const details = [isUntold && prompt.title, look === "line" && (prompt.hint || prompt.why)];
  const opens = prompt.asks.length > 0 || prompt.confirm ? "dialog" : undefined;
  return button({ ...answering(view, prompt), class: look, "aria-haspopup": opens }, () => take(view, prompt), words, details.map(small));
}

/** @param {View} view @param {Wire.Prompt} prompt */
export function promptForm(view, prompt) {
  const { values } = new Draft(view, prompt);
  const [first] = prompt.asks;
  const isAutomatic = sendsItself(prompt);
  const setter = (/** @type {number} */ index) => (/** @type {unknown} */ value) => {
    if (isTooLate(view, prompt)) return redraw();
    const entered = values.map((old, other) => (other === index ? value : old));
    const isWhole = isAutomatic && areComplete(prompt.asks, entered);
    // Dice stay entered until they have been taken. Half of a refused card would join the next.
    if (isWhole && first.type !== "dice") discardDraft(view, prompt.key);
    else new Draft(view, prompt).set(index, value);
    return isWhole ? answer(view, prompt, entered) : redraw();
  };
  const controls = isAutomatic && first.type === "choice"
    ? outcomes(first, setter(0))
    : prompt.asks.map((ask, index) => h("div", { key: index, class: "ask" }, control(ask, values[index], setter(index), view.game)));
  const send = () => answer(view, prompt, new Draft(view, prompt).values);
  const verb = prompt.caption || (prompt.role === "field" ? "Save" : "Done");
  return form({ ...answering(view, prompt), class: "stack", "aria-label": prompt.title }, send,
    controls,
    refusal(refusalOf(view, prompt)?.reason),
    isAutomatic ? !isAnswered(view, prompt) && sendingDice(prompt.asks, values) : h("button", { class: "primary" }, verb));
}

/** A number that was refused stays in its box, with the reason. @param {View} view @param {Wire.Prompt} dial */
export function dialControl(view, dial) {
  const [ask] = dial.asks;
  const plain = { ...ask, details: [] }; // what each option does would push the question off a phone
  const refused = refusalOf(view, dial);
  const putBack = () => {
    if (refused) discard(refused);
    redraw();
  };
  return h("div", { key: dial.key, class: "ask", "data-key": dial.key },
    control(plain, dialValue(view, dial), (value) => turnDial(view, dial, value), view.game),
    refused && h("div", { class: "beside" }, refusal(refused.reason), button({}, putBack, "Put it back")));
}

/** Prompts as nested folders, by their groups. @param {View} view @param {Wire.Prompt[]} prompts @returns {Child[]} */
export function menu(view, prompts, depth = 0) {
  /** @type {Map<string, Wire.Prompt[]>} */
  const entries = new Map();
  for (const prompt of prompts) {
    const key = depth < prompt.group.length ? `in ${prompt.group_keys[depth] ?? prompt.group[depth]}` : prompt.key;
    entries.set(key, [...(entries.get(key) ?? []), prompt]);
  }
  return [...entries.values()].map((inside) => {
    const [prompt] = inside;
    const title = prompt.group[depth];
    if (title === undefined) {
      const name = view.nameOf(prompt.to);
      const isUnderName = name && prompt.group.some((folderTitle) => folderTitle.includes(name));
      return promptButton(view, prompt, "line", isUnderName ? labelOf(prompt) : withOwner(view, prompt, labelOf(prompt)));
    }
    return folder(title, menu(view, inside, depth + 1));
  });
}

/** One choice, card or throw goes as soon as it is whole, unless it corrects one or cannot be undone. @param {Wire.Prompt} prompt */
export function sendsItself({ asks, role, final }) {
  if (asks.length === 0 || role === "field" || final) return false;
  if (asks.every(({ type, value }) => type === "dice" && value === null)) return true;
  const [{ type, value }] = asks;
  return asks.length === 1 && (type === "choice" || (type === "card" && value === null));
}

/** @param {Wire.Ask[]} asks @param {unknown[]} values */
function areComplete(asks, values) {
  return asks.every((ask, index) => isComplete(ask, values[index]));
}

/** Dice that do not go by themselves: part of a batch, or a throw that was refused. @param {Wire.Ask[]} asks @param {any[]} entered */
function sendingDice(asks, entered) {
  const [ask] = asks;
  if (ask.type !== "dice" || !entered.every((faces) => faces?.length)) return null;
  if (areComplete(asks, entered)) return h("button", { class: "primary" }, "Send these dice");
  return ask.how === "batch" && h("button", { class: "chip" }, "Only these for now");
}

/** @param {string | undefined} reason */
function refusal(reason) {
  return reason && h("p", { class: "refusal" }, reason);
}
