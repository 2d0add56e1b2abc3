// The GM's page for the device: its buttons and commands, downloads, and restoring a backup.

import { button, folder, form, h, hint, labelled, say } from "./dom.js";
import { menu } from "./prompts.js";
import { send } from "./session.js";

const BUTTONS = { minus: "Minus", plus: "Plus", select: "Select", back: "Back", menu: "Menu", next: "Next" };
const PRINTS = { mat: "The mat", deck: "The Ganakagok deck", sheet: "A Sea Worshippers sheet", "table-card": "The table card" };
const PAPERS = { a4: "A4", letter: "Letter" };
const OUT_OF_REACH = "The table is out of reach.";

export function tablePage(view, games) {
  return h("div", { key: "table", class: "columns" },
    buttonsSection(view.share.buttons),
    h("div", { class: "plate folders" },
      menu(view, view.prompts),
      downloads(games),
      restoring(view.share.largestBackup),
      addingGameFile()));
}

function buttonsSection({ title, cells, captions }) {
  const focused = cells.find(([, , hasFocus]) => hasFocus) ?? [];
  const keys = Object.entries(BUTTONS).map(([name, words]) =>
    button({ "data-button": name }, () => send({ type: "push", button: name }), words, h("small", {}, captions[name])));
  return h("section", { class: "now plate stack" },
    h("div", { class: "readout", role: "status" }, h("h2", {}, title), hint(focused.slice(0, 2).filter(Boolean).join(": "))),
    h("div", { class: "keys" }, keys));
}

function downloads(games) {
  const file = (words, path, name) => button({ key: path, class: "line" }, () => save(path, name), words);
  return folder("Downloads",
    games.map(({ id, gm }) => [
      file(`Chronicle: ${gm.name}`, `chronicle/${id}.html`, `vigil-${id}.html`),
      file(`In Markdown: ${gm.name}`, `chronicle/${id}`, `vigil-${id}.md`),
      file(`Backup: ${gm.name}`, `backup/${id}`, `vigil-${id}.json`),
      gm.backupLacks && hint(`This backup lacks ${gm.backupLacks}, which you may not see. Once it is restored, each player is asked for theirs.`),
    ]),
    Object.entries(PRINTS).map(([what, words]) =>
      Object.entries(PAPERS).map(([paper, size]) => file(`${words}, ${size}`, `${what}/${paper}`, `vigil-${what}.pdf`))));
}

function restoring(largest) {
  const limit = `${largest / 1e6} MB`;
  const restore = async ({ backup }, element) => {
    if (backup.size > largest) return say("alert", `That file is over ${limit}; restore it with “vigil import”.`);
    element.inert = true;
    say("alert", "Restoring…");
    const response = await request("/restore", { method: "POST", body: backup });
    say("alert", response ? await response.text() : OUT_OF_REACH);
    element.inert = false;
    if (response?.ok) element.reset();
  };
  const picker = h("input", { name: "backup", type: "file", accept: ".json,application/json", required: true });
  return folder("Restore a backup", form({ class: "stack" }, restore,
    hint(`It is added as a new game, beside the others. At most ${limit}.`),
    labelled("Backup file", picker),
    h("button", { class: "primary" }, "Restore")));
}

function addingGameFile() {
  const add = async ({ file }, element) => {
    const response = await request("/game-file", { method: "POST", body: file });
    say("alert", response ? await response.text() : OUT_OF_REACH);
    if (response?.ok) element.reset();
  };
  return folder("Add a game file", form({ class: "stack" }, add,
    hint("A short TOML file that says how a game reads its dice."),
    labelled("Game file", h("input", { name: "file", type: "file", required: true })),
    h("button", { class: "primary" }, "Add")));
}

// Resolves to null if the table cannot be reached.
function request(path, options = {}) {
  return fetch(path, { ...options, headers: { Authorization: localStorage.token } }).catch(() => null);
}

async function save(path, download) {
  const response = await request(`/download/${path}`);
  if (!response?.ok) return say("alert", response ? await response.text() : OUT_OF_REACH);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download }).click();
}
