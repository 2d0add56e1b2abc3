// The GM's page for the device: its buttons and commands, downloads, and uploads.

import { reassure, refuseTap, warnBriefly } from "../kit/alerts.js";
import { button, folder, form, h, hint, labelled, small } from "../kit/dom.js";
import { menu, promptForm } from "../parts/prompts.js";
import { letterAbout, post, whenSettled } from "../state/outbox.js";
import { ticketed } from "../state/requests.js";
import { sendNow } from "../state/session.js";

/** @import { View } from "../state/view.js" */

/** @type {[Wire.Push["button"], string][]} */
const BUTTONS = [["minus", "Minus"], ["plus", "Plus"], ["select", "Select"], ["back", "Back"], ["menu", "Menu"], ["next", "Next"]];
const PAPERS = { a4: "A4", letter: "Letter" };
const UPLOADS = [
  {
    title: "Restore a backup",
    about: "One game’s backup, or a copy of everything. Its games are added beside the others.",
    words: "Backup file",
    verb: "Restore",
    path: "/restore",
    accept: ".json,.zip,application/json,application/zip",
  },
  { title: "Add a game file", about: "A short TOML file that says how a game reads its dice.", words: "Game file", verb: "Add", path: "/game-file" },
];

/** @param {View} view @param {Wire.Table} table @param {Wire.Game[]} games */
export function tablePage(view, table, games) {
  const question = view.prompts.find(({ role, asks }) => role === "step" && asks.length > 0);
  return h("div", { key: "table", class: "columns" },
    question && h("section", { key: "question", class: "now plate stack asking" }, h("h2", {}, question.title), promptForm(view, question)),
    buttonsSection(question?.title === table.title ? { ...table, title: "The device’s buttons" } : table),
    h("div", { class: "plate folders" },
      menu(view, view.prompts.filter((prompt) => prompt !== question)),
      downloads(games, table),
      UPLOADS.map((upload) => uploading(view, upload, table.largestBackup))));
}

/** A press is never kept for later, since by then it would do something else. @param {Wire.Table} table */
function buttonsSection({ title, focused, captions, paragraphs }) {
  const keys = BUTTONS.map(([name, words]) =>
    button({ "data-button": name, "data-means": name }, () => sendNow({ type: "push", button: name }), words, small(captions[name])));
  return h("section", { class: "now plate stack", "aria-label": "The device’s buttons" },
    h("div", { class: "readout", role: "status" }, title && h("h2", {}, title), hint(focused.filter((words) => words && words !== "›").join(": "))),
    h("div", { class: "keys" }, keys),
    h("div", { class: "stack", role: "status" }, paragraphs.map(hint)));
}

/** Each opens in a tab of its own, since browsers warn of files that are saved over plain HTTP. @param {Wire.Game[]} games @param {Wire.Table} table */
function downloads(games, { documents, allowsUpkeep }) {
  const file = (/** @type {string} */ words, /** @type {string} */ path) =>
    h("a", { key: path, class: "button line", href: ticketed(`/download/${path}`), target: "_blank" }, words);
  return folder("Downloads",
    games.map(({ id, gm }) => gm && [
      file(`Chronicle: ${gm.name}`, `chronicle/${id}.html`),
      file(`In Markdown: ${gm.name}`, `chronicle/${id}`),
      file(`Backup: ${gm.name}`, `backup/${id}`),
      gm.backupLacks && hint(`This backup lacks ${gm.backupLacks}, which you may not see. Once it is restored, each player is asked for theirs.`),
    ]),
    allowsUpkeep
      ? [file("Everything: games, game files and lessons", "everything/zip"), file("A report for a bug", "report/text")]
      : hint("For a copy of everything, or a report for a bug, first choose Device, Allow upkeep."),
    Object.entries(documents).map(([name, title]) =>
      Object.entries(PAPERS).map(([paper, size]) => file(`${title}, ${size}`, `${name}/${paper}`))));
}

/** @param {View} view @param {typeof UPLOADS[0]} upload @param {number} largest */
function uploading(view, { title, words, about, path, verb, accept }, largest) {
  const isWaiting = letterAbout(view, path)?.state === "waiting";
  const send = (/** @type {Record<string, File>} */ { file }) => {
    if (isWaiting) return refuseTap("that is on its way already.");
    if (file.size > largest) return warnBriefly(`That file is over ${largest / 1e6} MB, which is too large.`);
    return post({ words, from: view.id, about: path, path }, file);
  };
  return folder(title, form({ action: path, class: "stack", "aria-busy": isWaiting }, send,
    hint(about),
    labelled(words, h("input", { name: "file", type: "file", accept, required: true })),
    h("button", { class: "primary" }, verb)));
}

whenSettled(async ({ about }, news) => {
  if (!news || !UPLOADS.some(({ path }) => path === about)) return;
  [...document.forms].find(({ action }) => action.endsWith(about))?.reset();
  reassure(await news.text());
});
