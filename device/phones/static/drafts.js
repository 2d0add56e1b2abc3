// A half-made answer. It holds only the asks that were touched, so the others follow the table.

import { recall, remember } from "./memory.js";

export class Draft {
  #view;
  #prompt;
  #touched; // by the ask's index: {value, opened}, where `opened` is what it showed at first

  constructor(view, prompt) {
    this.#view = view;
    this.#prompt = prompt;
    this.#touched = draftsOf(view)[prompt.key]?.touched ?? {};
  }

  get isEmpty() {
    return Object.keys(this.#touched).length === 0;
  }

  get values() {
    return this.#prompt.asks.map((ask, index) => (index in this.#touched ? this.#touched[index].value : ask.value));
  }

  get opened() {
    return this.#prompt.asks.map((ask, index) => (index in this.#touched ? this.#touched[index].opened : ask.value));
  }

  set(index, value) {
    this.#touched[index] = { value, opened: this.opened[index] };
    this.save();
  }

  // After a refusal has said what the table now has, sending again overrules that knowingly.
  acceptChanges() {
    for (const [index, entry] of Object.entries(this.#touched)) entry.opened = this.#prompt.asks[index].value;
    this.save();
  }

  save() {
    this.#store({ question: questionOf(this.#prompt), touched: this.#touched });
  }

  discard() {
    this.#store(undefined);
  }

  #store(draft) {
    remember(this.#view, "drafts", { ...draftsOf(this.#view), [this.#prompt.key]: draft });
  }
}

// Drops each draft whose question has closed, or has become another under the same key.
export function dropStaleDrafts(view) {
  const isCurrent = ([key, { question }]) => view.prompt(key) && questionOf(view.prompt(key)) === question;
  remember(view, "drafts", Object.fromEntries(Object.entries(draftsOf(view)).filter(isCurrent)));
}

function questionOf(prompt) {
  return JSON.stringify(prompt.asks.map(({ type, label, count }) => [type, label, count]));
}

function draftsOf(view) {
  return recall(view, "drafts") ?? {};
}
