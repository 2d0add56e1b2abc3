// Sends answers: each question once, every turn of a dial, and every tap on a − or a +.

import { Draft } from "./drafts.js";
import { closeDrawer, confirmFirst, drawerIn } from "./drawer.js";
import { nextPage, redraw, send, session } from "./session.js";
import { viewsOf } from "./view.js";

const PAGE_MS = 600; // how long after its result an answer's page may take to come

const inFlight = new Set(); // the ids of prompts
const turning = new Map(); // by dial: the value that it has been turned to, until the table agrees
let dialsAtRest = Promise.resolve();

export function isInFlight(prompt) {
  return inFlight.has(prompt.id);
}

// Answers with the prompt's draft, after its question if it has one.
export function answer(view, prompt, { keepIfRefused = true } = {}) {
  const draft = new Draft(view, prompt);
  if (!keepIfRefused) draft.discard();
  const go = () => deliver(view, prompt, draft, keepIfRefused);
  if (prompt.confirm) confirmFirst(view, prompt.confirm, prompt.caption || prompt.title, go);
  else go();
}

export function dialValue(view, dial) {
  return turning.get(dialName(view, dial)) ?? dial.asks[0].value;
}

// The dial shows its new value at once. Turns that come while one is on its way are sent as one.
export function turnDial(view, dial, value) {
  turning.set(dialName(view, dial), value);
  dialsAtRest = dialsAtRest.then(() => deliverTurn(view, dial));
  redraw();
}

// Takes an action once for each call, in order, however quickly the calls come.
export function takeEachTime(view, action) {
  dialsAtRest = dialsAtRest.then(async () => {
    const current = latest(view, action);
    if (current) await sendAndWait(view, current, []);
  });
}

async function deliver(view, prompt, draft, keepIfRefused) {
  if (inFlight.has(prompt.id)) return;
  inFlight.add(prompt.id);
  const drawer = drawerIn(view);
  redraw();
  await dialsAtRest; // a throw must not overtake the setting that it was made for
  const opened = prompt.role === "field" ? { opened: draft.opened } : {};
  const { error, lost } = await send({ ...reply(view, prompt), values: draft.values, ...opened });
  if (!error) {
    draft.discard();
    if (drawer && drawer === drawerIn(view)) closeDrawer();
    await replaced(view, prompt);
  } else if (keepIfRefused && !lost && latest(view, prompt)) {
    new Draft(view, latest(view, prompt)).acceptChanges();
  }
  inFlight.delete(prompt.id);
  redraw();
}

async function deliverTurn(view, dial) {
  const name = dialName(view, dial);
  const value = turning.get(name);
  const current = latest(view, dial);
  const isChange = current && value !== undefined && value !== current.asks[0].value;
  const error = isChange && await sendAndWait(view, current, [value]);
  // While a finger is down the page that is drawn lags, and would show the old value again.
  while (session.shown !== session.latest) await nextPage(50);
  if (error || turning.get(name) === value) turning.delete(name);
  redraw();
}

// Resolves to the refusal, or to "" once the page shows the answer.
async function sendAndWait(view, prompt, values) {
  const { error } = await send({ ...reply(view, prompt), values });
  if (!error) await replaced(view, prompt);
  return error;
}

function reply(view, prompt) {
  return { type: "reply", game: view.game.id, prompt: prompt.id, as_gm: view.isGm };
}

// The prompt as the newest page has it, if it is still open.
function latest(view, prompt) {
  const views = session.latest ? viewsOf(session.latest) : [];
  return views.find(({ id }) => id === view.id)?.prompt(prompt.key);
}

async function replaced(view, prompt) {
  if (latest(view, prompt)?.id === prompt.id) await nextPage(PAGE_MS);
}

function dialName(view, dial) {
  return `${view.id}/${dial.key}`;
}
