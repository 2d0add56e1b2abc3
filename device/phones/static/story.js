// The Story page: notes, bookmarks, photos of drawings, and maps with their pins.

import { ink, keptIn, mapsIn } from "./album.js";
import { warn } from "./alerts.js";
import { button, form, h, hint, labelled, say } from "./dom.js";
import { confirmFirst } from "./drawer.js";
import { request } from "./requests.js";
import { redraw, send } from "./session.js";

let preview = null; // {game, address, turns, targets, chosen}: lifted ink that waits for a yes
let spot = null; // {map, across, down}: where a map was tapped

export function storyPage(page, game) {
  return h("div", { key: `story/${game.id}`, class: "columns" },
    preview?.game === game.id ? previewSection(game) : addingSection(game, page.largestPhoto),
    mapsIn(game).map((map) => mapSection(game, map)),
    keptSection(game, Boolean(page.table)));
}

// It is in the header of every page, so that it takes one tap.
export function bookmarkButton(game) {
  const isMarked = keptIn(game).some(({ kind, step }) => kind === "bookmark" && step === game.head);
  const attributes = { class: "more", "aria-label": "Bookmark this moment", "aria-pressed": isMarked };
  return button(attributes, () => send({ type: "jot", game: game.id }), isMarked ? "★" : "☆");
}

function addingSection(game, largest) {
  const jot = async ({ words }, element) => {
    const { error } = await send({ type: "jot", game: game.id, words });
    if (!error) element.reset();
  };
  const onchange = ({ target }) => lift(game, target, largest);
  return h("section", { key: "adding", class: "plate stack" },
    form({ class: "beside" }, jot,
      labelled("A line for the chronicle", h("input", { name: "words", maxlength: 500, required: true, autocomplete: "off" })),
      h("button", {}, "Add")),
    h("label", { class: "picker" }, "Keep a drawing or a map",
      h("input", { type: "file", class: "unseen", accept: "image/*", onchange })),
    hint(`A photo of up to ${largest / 1e6} MB. Only its ink is kept, and only after you have seen it.`));
}

async function lift(game, picker, largest) {
  const [photo] = picker.files;
  picker.value = ""; // so that the same photo can be picked again
  if (!photo) return;
  if (photo.size > largest) return warn(`That photo is over ${largest / 1e6} MB; send a smaller one.`);
  say("announcement", "Lifting the ink…");
  const lifted = await request("/ink", photo);
  const targets = lifted && await request(`/targets/${game.id}`);
  say("announcement", "");
  if (!targets) return;
  const address = URL.createObjectURL(await lifted.blob());
  preview = { game: game.id, address, turns: 0, targets: await targets.json(), chosen: 0 };
  redraw();
}

function previewSection(game) {
  const { on, map, title } = preview.targets[preview.chosen];
  const isNewMap = map && map !== title;
  const change = (changes) => {
    Object.assign(preview, changes);
    redraw();
  };
  const close = () => {
    URL.revokeObjectURL(preview.address);
    preview = null;
    redraw();
  };
  const keep = async ({ name }, element) => {
    const wish = { game: game.id, turns: preview.turns, on, map: name ?? map };
    element.inert = true;
    const response = await request("/keep", JSON.stringify(wish));
    element.inert = false;
    if (response) close();
  };
  return form({ key: "preview", class: "plate stack" }, keep,
    h("h2", {}, "Keep this?"),
    h("div", { class: "preview", style: { "--turns": preview.turns } }, ink(preview.address, "The ink of your photo")),
    labelled("Keep it for", h("select", { value: preview.chosen, onchange: ({ target }) => change({ chosen: target.value }) },
      preview.targets.map((target, value) => h("option", { key: value, value }, target.title)))),
    isNewMap && labelled("The map’s name", h("input", { name: "name", required: true, autocomplete: "off" })),
    hint("Only you see it now. Once it is kept, everyone does."),
    h("div", { class: "choices" },
      button({}, close, "No"),
      button({}, () => change({ turns: (preview.turns + 1) % 4 }), "Turn"),
      h("button", { class: "primary" }, "Keep")));
}

function mapSection(game, map) {
  const onclick = ({ clientX, clientY, currentTarget }) => {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    const share = (value) => Math.min(Math.max(value, 0), 1);
    spot = { map: map.number, across: share((clientX - left) / width), down: share((clientY - top) / height) };
    redraw();
  };
  const at = ({ across, down }) => ({ "--across": across, "--down": down });
  const isPinning = spot?.map === map.number;
  return h("section", { key: `map/${map.words}`, class: "plate stack" },
    h("h2", {}, map.words),
    h("div", { class: "map", onclick },
      ink(`/kept/${map.picture}`, map.words),
      map.pins.map((pin) => h("span", { class: ["pin", pin.on && "person"], style: at(pin) }, nameOf(game, pin))),
      isPinning && h("span", { key: "spot", class: "pin person", style: at(spot) }, "?")),
    isPinning ? pinning(game, map) : hint("Tap the map to pin a place or a character, or to move or remove a pin."));
}

function pinning(game, map) {
  const move = async (pin, remove = false) => {
    const { error } = await send({ type: "movepin", game: game.id, map: map.number, pin, remove });
    if (!error) cancel();
  };
  const cancel = () => {
    spot = null;
    redraw();
  };
  const place = (name, on = "") => move({ name, on, across: spot.across, down: spot.down });
  const people = game.people.map(([id, name]) => button({ key: id, class: "chip" }, () => place(name, id), name));
  const places = game.places.map((name) => button({ key: `place/${name}`, class: "chip" }, () => place(name), name));
  const near = map.pins.filter(({ across, down }) => Math.hypot(across - spot.across, down - spot.down) < 0.1);
  return h("div", { class: "stack" },
    form({ class: "beside" }, ({ name }) => place(name),
      labelled("A place", h("input", { name: "name", required: true, autocomplete: "off" })),
      h("button", {}, "Pin")),
    h("div", { class: "chips" }, places, people),
    near.map((pin) => button({}, () => move(pin, true), `Remove ${nameOf(game, pin)}`)),
    button({}, cancel, "Cancel"));
}

function nameOf(game, pin) {
  return game.people.find(([id]) => id === pin.on)?.[1] ?? pin.name;
}

function keptSection(game, isGm) {
  const entry = ({ number, kind, at, by, words, about, picture }) => {
    const title = words || about || { bookmark: "Bookmark", picture: "A drawing" }[kind];
    const forget = () => send({ type: "forget", game: game.id, number });
    const time = new Date(at * 1000).toLocaleTimeString([], { timeStyle: "short" });
    return h("div", { key: number, class: "head kept" },
      h("p", {}, title, h("small", {}, [time, game.seats.find(({ id }) => id === by)?.name].filter(Boolean).join(" · "))),
      picture && ink(`/kept/${picture}`, title, "portrait"),
      (isGm || !by || by === game.seat) &&
        button({ class: "more", "aria-label": `Delete: ${title}` }, () => confirmFirst(undefined, "Delete it for good?", "Delete", forget), "×"));
  };
  const kept = keptIn(game);
  return kept.length > 0 && h("section", { key: "kept", class: "plate stack" }, h("h2", {}, "Kept"), kept.map(entry).reverse());
}
