// One form for every prompt. It knows the kinds of ask, and no game.

import { form, h, labelled } from "./dom.js";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const SUITS = [["S", "♠ Spades"], ["H", "♥ Hearts"], ["C", "♣ Clubs"], ["D", "♦ Diamonds"]];

// Each returns its element, and a function that reads its value.
const INPUTS = {
  choice(ask) {
    const menu = select(ask.options, ask.value, new Map(ask.barred));
    return [labelled(ask.label, menu), () => menu.value];
  },
  toggle(ask) {
    const box = h("input", { type: "checkbox", checked: ask.value });
    return [h("label", { className: "toggle" }, box, ask.label), () => box.checked];
  },
  number({ label, low = 0, high = 100, value }) {
    const [min, max] = [Math.min(low, value ?? low), Math.max(high, value ?? high)];
    const input = h("input", { type: "number", min, max, value: value ?? "", required: true, "aria-label": label });
    const nudge = (sign, words, by) => {
      const onclick = () => {
        input.stepUp(by);
        input.dispatchEvent(new Event("change", { bubbles: true }));
      };
      return h("button", { type: "button", className: "quiet", onclick, "aria-label": `${words} ${label}` }, sign);
    };
    const row = h("div", { className: "stepper" }, nudge("−", "Lower", -1), input, nudge("+", "Raise", 1));
    return [h("div", {}, h("span", { "aria-hidden": true }, label), row), () => input.valueAsNumber];
  },
  sheet: (ask) => INPUTS.number({ ...ask, label: `${ask.label}, in percent` }),
  text(ask, draft) {
    const input = h("input", { value: localStorage[draft] ?? ask.value, maxLength: ask.longest });
    input.required = !ask.optional;
    input.oninput = () => (localStorage[draft] = input.value);
    let turn = 0;
    const onclick = () => (input.value = localStorage[draft] = ask.suggestions[++turn % ask.suggestions.length]);
    const suggest = h("button", { type: "button", className: "quiet", onclick, "aria-label": `Suggest: ${ask.label}` }, "Suggest");
    return [h("div", { className: "beside" }, labelled(ask.label, input), ask.suggestions.length > 0 && suggest), () => input.value];
  },
  dice(ask) {
    const input = h("input", { value: ask.value?.join(" ") ?? "", required: true, inputMode: "numeric" });
    // On a d10, 0 and 10 both mean ten.
    const read = () => (input.value.match(ask.sides === 10 && /\D/.test(input.value.trim()) ? /\d+/g : /\d/g) ?? []).map((face) => Number(face) || 10);
    return [labelled(`${ask.count} d${ask.sides}: type the faces`, input), read];
  },
  card(ask) {
    const [rank, suit] = [select(RANKS.map((r) => [r, r]), ask.value?.slice(0, -1)), select(SUITS, ask.value?.at(-1))];
    return [h("div", { className: "beside" }, labelled("Rank", rank), labelled("Suit", suit)), () => rank.value + suit.value];
  },
};

function select(options, value = null, barred = new Map()) {
  const entries = options.map(([key, words]) => h("option", { value: key, disabled: barred.has(key) }, words));
  const menu = h("select", { required: value === null }, value === null && h("option", { value: "" }, "Choose…"), entries);
  menu.value = value ?? "";
  return menu;
}

// `send(id, values)` resolves to whether the answer was taken. `place` tells drafts apart.
export function promptPart(prompt, place, send) {
  const key = prompt.id.slice(0, prompt.id.lastIndexOf("@"));
  const drafts = prompt.asks.map((_, index) => `draft/${place}/${key}/${index}`);
  const build = () => {
    const inputs = prompt.asks.map((ask, index) => INPUTS[ask.type](ask, drafts[index]));
    const submit = async () => {
      if (element.busy || (prompt.confirm && !confirm(prompt.confirm))) return;
      const typed = drafts.map((draft) => localStorage[draft]);
      // Cleared first, since the next question may arrive before this one's result does.
      for (const draft of drafts) delete localStorage[draft];
      element.busy = true;
      const taken = await send(element.promptId, inputs.map(([, read]) => read()));
      element.busy = false;
      if (taken && element.tagName === "DETAILS") element.open = false;
      if (!taken) typed.forEach((text, index) => text === undefined || (localStorage[drafts[index]] = text));
    };
    const element = wrapped(prompt, inputs.map(([input]) => input), submit);
    if (drafts.some((draft) => draft in localStorage)) element.open = true;
    return element;
  };
  // Someone joining changes the lists in everyone's forms. One that is being filled in waits.
  const inUse = (element) =>
    prompt.role !== "dial" && element.promptId === prompt.id && element.querySelector("input:focus, select:focus");
  return { key, data: { ...prompt, id: "" }, inUse, build, update: (element) => (element.promptId = prompt.id) };
}

function wrapped(prompt, inputs, submit) {
  const hint = prompt.hint && h("p", { className: "hint" }, prompt.hint);
  if (prompt.role === "dial") {
    return h("div", { className: "dial", onchange: submit }, inputs);
  }
  if (!inputs.length) {
    const className = prompt.role === "step" ? "" : "entry";
    return form([h("button", { className }, prompt.title), hint], submit);
  }
  const body = form([hint, ...inputs, h("button", {}, prompt.role === "field" ? "Save" : "Send")], submit);
  body.setAttribute("aria-label", prompt.title);
  return prompt.role === "step"
    ? h("section", { className: "step" }, h("h2", {}, prompt.title), body)
    : h("details", {}, h("summary", {}, prompt.title), body);
}

// Prompts as nested lists, by their groups.
export function menuParts(prompts, toPart, depth = 0) {
  const groups = new Map();
  const parts = [];
  for (const prompt of prompts) {
    const name = prompt.group[depth];
    if (name === undefined) parts.push(() => toPart(prompt));
    else if (groups.has(name)) groups.get(name).push(prompt);
    else {
      groups.set(name, [prompt]);
      parts.push(() => folder(name, menuParts(groups.get(name), toPart, depth + 1)));
    }
  }
  return parts.map((make) => make());
}

export function folder(name, parts) {
  const update = (element) => queueMicrotask(() => {
    if (!element.seen && element.querySelector("details[open]")) element.open = true;
    element.seen = true;
  });
  return { key: `folder/${name}`, build: () => h("details", {}, h("summary", {}, name)), parts, update };
}
