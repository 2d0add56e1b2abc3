// The GM's page for the device: its buttons, the history, downloads, and restoring a backup.

import { form, h, labelled, say } from "./dom.js";
import { folder } from "./prompts.js";

const BUTTONS = ["minus", "plus", "select", "back", "menu", "next"];
const OUT_OF_REACH = "The table is out of reach.";
const PRINTS = { mat: "The mat", deck: "The Ganakagok deck", sheet: "A Sea Worshippers sheet", "table-card": "The table card" };

export function buttonsPart({ title, cells, captions }, send) {
  const keys = () => h("div", { className: "keys" }, BUTTONS.map((button) =>
    h("button", { className: "quiet", name: button, onclick: () => send({ type: "push", button }) },
      button[0].toUpperCase() + button.slice(1), h("small"))));
  const caption = (element) => {
    for (const key of element.children) key.lastChild.textContent = captions[key.name] ?? "";
  };
  const focused = cells.find(([, , focus]) => focus);
  const line = () => h("div", { role: "status" }, h("h2", {}, title),
    h("p", { className: "hint" }, focused ? focused.slice(0, 2).filter(Boolean).join(": ") : "\u00a0"));
  const parts = [{ key: "line", data: [title, focused], build: line }, { key: "keys", build: keys, update: caption }];
  return { key: "buttons", build: () => h("section"), parts };
}

export function historyPart(game, send) {
  const { head, history, undoes, redoes } = game.gm;
  const rewind = (words, redo) =>
    h("button", { className: "quiet", onclick: () => send({ type: "rewind", game: game.id, head, redo }) }, words);
  const build = () => h("div", {},
    undoes && rewind(`Undo: ${undoes}`, false), redoes && rewind(`Redo: ${redoes}`, true),
    h("ol", { reversed: true, start: head }, history.map((label) => h("li", {}, label))));
  return folder("History", [{ key: "list", data: [head, history, redoes], build }]);
}

export function downloadsPart(games) {
  const files = [
    ...games.flatMap(({ id, gm }) => [
      [`Chronicle: ${gm.name}`, `chronicle/${id}`, `vigil-${id}.md`],
      [`Backup: ${gm.name}`, `backup/${id}`, `vigil-${id}.json`, gm.backupLacks]]),
    ...Object.entries(PRINTS).flatMap(([what, words]) =>
      ["A4", "Letter"].map((paper) => [`${words}, ${paper}`, `${what}/${paper.toLowerCase()}`, `vigil-${what}.pdf`])),
  ];
  return folder("Downloads", files.map(([words, path, name, lacks]) => ({
    key: path,
    data: words,
    build: () => h("div", {},
      h("button", { className: "entry", onclick: () => save(path, name) }, words),
      lacks && h("p", { className: "hint" }, `This backup lacks ${lacks}, which you may not see. Once it is restored, each player is asked for theirs.`)),
  })));
}

export function restorePart(largest) {
  const limit = `${largest / 1e6} MB`;
  const build = () => {
    const picker = h("input", { type: "file", accept: ".json,application/json", required: true });
    const button = h("button", {}, "Restore");
    const restore = async () => {
      const [file] = picker.files;
      if (file.size > largest) return say("alert", `That file is over ${limit}; restore it with “vigil import”.`);
      button.disabled = true;
      say("alert", "Restoring…");
      const response = await request("/restore", { method: "POST", body: file });
      say("alert", response ? await response.text() : OUT_OF_REACH);
      button.disabled = false;
      if (response?.ok) picker.value = "";
    };
    const hint = h("p", { className: "hint" }, `It is added as a new game, beside the others. At most ${limit}.`);
    return form([hint, labelled("Backup file", picker), button], restore);
  };
  return folder("Restore a backup", [{ key: "form", build }]);
}

// Resolves to null if the table cannot be reached.
function request(path, options = {}) {
  return fetch(path, { ...options, headers: { Authorization: localStorage.token } }).catch(() => null);
}

async function save(path, download) {
  const response = await request(`/download/${path}`);
  if (!response?.ok) return say("alert", response ? await response.text() : OUT_OF_REACH);
  h("a", { href: URL.createObjectURL(await response.blob()), download }).click();
}
