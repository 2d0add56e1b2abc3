// A phone's page: a seat in each open game, and for the GM the table itself.

import { h, say, show } from "./dom.js";
import { Link } from "./link.js";
import { folder, menuParts, promptPart } from "./prompts.js";
import { pinPart, seatParts } from "./seats.js";
import { buttonsPart, downloadsPart, historyPart, restorePart } from "./table.js";
import { typingPart } from "./typing.js";

const TABLE = 0;
let page = null;
let chosen = { game: null, tab: null };

const link = new Link("/socket", (latest) => {
  // Whoever has just been given a seat, or a new game, is taken there.
  if (page && bearings(page) !== bearings(latest)) chosen = { game: null, tab: null };
  page = latest;
  render();
});
const send = (message) => link.send(message);
const bearings = ({ games, table }) => JSON.stringify([Boolean(table), games.map(({ id, seat }) => [id, seat])]);
const current = () => page?.games.find(({ id }) => id === chosen.game) ?? page?.games[0];

function render() {
  const game = current();
  const tabs = new Map([
    game?.player && ["Play", () => [...playParts(game, game.player, false), ownPin(game)]],
    game?.gm && ["GM", () => [...playParts(game, game.gm, true), historyPart(game, send)]],
    page.table && ["Table", tableParts],
    ["Seats", () => seatParts(page, game, send)],
  ].filter(Boolean));
  const tab = tabs.has(chosen.tab) ? chosen.tab : tabs.keys().next().value;

  document.body.className = game?.kind ?? "";
  say("game", [game?.title, game?.seats.find(({ id }) => id === game.seat)?.name].filter(Boolean).join(" · "));
  say("headline", game?.headline ?? "Vigil");
  say("news", game ? game.news.join(" ") : "No game is open yet.");
  show(document.querySelector("main"), [page.typing && typingPart(page.typing, send), { key: `${game?.id}/${game?.seat}/${tab}`, build: () => h("div"), parts: tabs.get(tab)() }]);
  show(document.querySelector("nav"), [
    ...[...tabs.keys()].map((name) => navigation(name, name === tab, { game: chosen.game, tab: name })),
    ...page.games.filter((other) => other !== game).map((other) => navigation(other.title, false, { game: other.id, tab: null })),
  ]);
  tick();
}

function navigation(words, here, there) {
  const onclick = () => {
    chosen = there;
    say("alert", "");
    render();
    scrollTo(0, 0);
  };
  const update = (button) => {
    button.onclick = onclick;
    button.setAttribute("aria-current", here);
  };
  return { key: words, build: () => h("button", {}, words), update };
}

function answering(game, asGm) {
  const answer = (prompt, values) => send({ type: "reply", game, prompt, values, as_gm: asGm });
  return (prompt) => promptPart(prompt, game, answer);
}

function playParts(game, { prompts, panels }, asGm) {
  const toPart = answering(game.id, asGm);
  const having = (...roles) => prompts.filter(({ role }) => roles.includes(role));
  const [steps, dials, fields] = [having("step"), having("dial"), having("field")];
  // One's own name is no heading on one's own phone.
  const own = !asGm && game.seats.find(({ id }) => id === game.seat).name;
  const trimmed = (list) => list.map((p) => (p.group[0] === own ? { ...p, group: p.group.slice(1) } : p));
  // A second step of the same title is another way to answer the first.
  const first = steps.filter((step) => step === steps.find(({ title }) => title === step.title)).slice(0, 3);
  const more = steps.filter((step) => !first.includes(step));
  const actions = menuParts(trimmed(having("action", "join")), toPart);
  return [
    dials.length > 0 && { key: "dials", build: () => h("section", { className: "dials" }), parts: dials.map(toPart) },
    ...first.map(toPart),
    more.length > 0 && folder("Also open", more.map(toPart)),
    ...(asGm ? [] : actions),
    ...panels.map(panelPart),
    ...(asGm ? actions : []),
    fields.length > 0 && folder("Edit", menuParts(trimmed(fields), toPart)),
  ];
}

function panelPart(panel, index) {
  const rows = () => h("dl", {}, panel.rows.flatMap(([name, text]) => [h("dt", {}, name), h("dd", {}, text)]));
  const build = () => h("section", {}, h("h2", {}, panel.title), panel.secret ? veiled(panel.title, rows) : rows());
  return { key: `panel/${index}`, data: panel, build };
}

// A secret is in the page only while it is pressed. A screen reader's click shows it briefly.
function veiled(title, rows) {
  const place = h("div", { role: "status" });
  const button = h("button", { className: "quiet veil", "aria-label": `Hold to see: ${title}` }, "Hold to see");
  const [reveal, hide] = [() => place.replaceChildren(rows()), () => place.replaceChildren()];
  button.onpointerdown = (event) => {
    button.setPointerCapture(event.pointerId);
    reveal();
  };
  button.onpointerup = button.onpointercancel = button.onblur = hide;
  button.oncontextmenu = (event) => event.preventDefault();
  button.onclick = ({ detail }) => {
    if (detail) return;
    reveal();
    setTimeout(hide, 5000);
  };
  return [place, button];
}

function ownPin(game) {
  return pinPart(game.id, game.seats.find(({ id }) => id === game.seat), send);
}

function tableParts() {
  const { prompts, buttons, largestBackup } = page.table;
  return [
    buttonsPart(buttons, send),
    ...menuParts(prompts, answering(TABLE, true)),
    downloadsPart(page.games),
    restorePart(largestBackup),
    pinPart(TABLE, page.gmSeat, send),
  ];
}

function tick() {
  const ends = current()?.ends;
  const left = Math.max(ends - Date.now() / 1000 - link.clockError, 0);
  say("clock", ends ? new Date(left * 1000).toISOString().slice(11, 19).replace(/^0(0:)?/, "") : "");
}

setInterval(tick, 500);
