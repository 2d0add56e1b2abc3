// Everything that a player does to a game leaves through here. Each letter has an id, is stored
// until its result comes, and is sent again after a reload or a lost connection. The table carries
// out each id once. Letters go one at a time and in order, and files in a line of their own.

import { deleteFile, getFile, putFile } from "./files.js";
import { keysUnder, load, save } from "./memory.js";
import { request } from "./requests.js";
import { events, latestView, link, redraw, redrawSoon } from "./session.js";
import { TABLE } from "./view.js";

/** @import { Asking } from "./view.js" */
/**
 * @typedef {object} Contents
 * @property {string} words what the player is told that it is. They are never secret
 * @property {string} from the id of the view that sends it
 * @property {string} about the key of the prompt that it answers, or the name of its form
 * @property {Wire.Message} [message]
 * @property {string} [path] where its file is posted, if it has one and no message
 * @property {Asking} [asking] which asking of the prompt it answers
 * @property {boolean} [isSetting] whatever was sent after it counts on it
 */
/** @typedef {Contents & {id: string, at: number, state: "waiting" | "done" | "refused", reason?: string, settledAt?: number, isStillAsked?: boolean}} Letter */
/** @typedef {{error: string, file?: Blob}} Outcome */

const PREFIX = "outbox/";
const PAGE_MS = 600; // how long after its result an answer's page may take to come
const RETRY_MS = 1000;
const DEVICE_WAIT_MS = 30_000;
const GAME_WAIT_MS = 30 * 60_000;
const DONE_MS = 1500;
const READING_MS = 2000;
const TRY_AGAIN = [408, 503]; // the upload broke off, or came before the socket was back

/** @type {Letter[]} the oldest first */
export const letters = keysUnder(PREFIX).map(load).filter(Boolean).sort((a, b) => a.at - b.at);

/** @type {((letter: Letter, file?: Blob) => unknown)[]} */
const listeners = [];
const busyLines = new Set();

/** @param {Contents} contents @param {Blob} [file] */
export function post(contents, file) {
  const id = [...crypto.getRandomValues(new Uint32Array(2))].map((number) => number.toString(36)).join("");
  if (file) putFile(id, file); // not waited for, or a second tap would find no letter on its way
  followQuestions();
  for (const old of letters.filter(({ state }) => state === "refused")) {
    if (old.from === contents.from && old.about === contents.about) old.isSetting = false;
    // Whoever carries on has read a refusal, if there was time to. A setting's stands until it is set again.
    if (!old.isSetting && hasBeenRead(old)) discard(old);
  }
  const at = Math.max(Date.now(), ...letters.map((letter) => letter.at + 1));
  const letter = /** @type {Letter} */ ({ ...contents, id, at, state: "waiting" });
  letters.push(letter);
  store(letter);
  redraw();
  sendAll();
}

/** The latest letter about a prompt or a form. @param {{id: string}} from @param {string} about */
export function letterAbout(from, about) {
  return letters.findLast((letter) => letter.from === from.id && letter.about === about);
}

/** Has `listener` called when a letter is done or refused, even one from before a reload. @param {typeof listeners[0]} listener */
export function whenSettled(listener) {
  listeners.push(listener);
}

/** @param {Letter} letter */
export function discard(letter) {
  if (letters.includes(letter)) letters.splice(letters.indexOf(letter), 1);
  localStorage.removeItem(PREFIX + letter.id);
  if (letter.path) deleteFile(letter.id);
}

/** Whether something has only just left this phone, so that a change probably follows from it. */
export function isOwnDoing() {
  return letters.some(({ state }) => state !== "refused");
}

function sendAll() {
  sendLine(false);
  sendLine(true);
}

/** @param {boolean} hasFiles */
async function sendLine(hasFiles) {
  if (busyLines.has(hasFiles)) return;
  busyLines.add(hasFiles);
  const next = () => letters.find(({ state, path }) => state === "waiting" && Boolean(path) === hasFiles);
  try {
    for (let letter = next(); letter && link.isUp; letter = next()) {
      const outcome = await (hasFiles ? upload(letter) : deliver(letter));
      if (!outcome) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      else if (letters.includes(letter)) await settle(letter, outcome);
    }
  } finally {
    busyLines.delete(hasFiles);
  }
}

/** Resolves to null if it must be sent again. @param {Letter} letter @returns {Promise<Outcome | null>} */
async function deliver(letter) {
  const { id, asking, from, about } = letter;
  if (isTooOld(letter)) return { error: "The table was out of touch for too long. Check whether it was done." };
  const isStep = latestView(from)?.prompt(about)?.role === "step";
  const setting = letters.find((other) => other.isSetting && other.state === "refused" && other.from === from);
  if (isStep && setting) return { error: `Put ${setting.words} right first.` };

  const message = /** @type {Wire.Message} */ ({ ...letter.message, id, ...(asking && { prompt: asking.id }) });
  const result = await link.request(message);
  if (asking && result && !result.error && latestView(from)?.prompt(about)?.id === asking.id) await nextPage();
  return result;
}

/** A note is as good late. An order to the device, such as to shut down, soon is not. @param {Letter} letter */
function isTooOld({ message, at }) {
  if (!message || message.type === "jot") return false;
  const isForTheDevice = message.type === "reply" && message.game === TABLE;
  return Date.now() - at > (isForTheDevice ? DEVICE_WAIT_MS : GAME_WAIT_MS);
}

/** @param {Letter} letter @returns {Promise<Outcome | null>} */
async function upload({ id, path }) {
  const file = await getFile(id);
  if (!file) return { error: "This browser did not keep the file. Choose it again." };
  const response = await request(`${path}${path?.includes("?") ? "&" : "?"}id=${id}`, file);
  const body = await response?.blob().catch(() => null);
  if (!response || !body || TRY_AGAIN.includes(response.status)) return null;
  return response.ok ? { error: "", file: body } : { error: await body.text() };
}

/** @param {Letter} letter @param {Outcome} outcome */
async function settle(letter, { error, file }) {
  Object.assign(letter, { state: error ? "refused" : "done", reason: error, settledAt: Date.now() });
  const prompt = latestView(letter.from)?.prompt(letter.about);
  letter.isStillAsked = prompt?.role === "step" && prompt.id === letter.asking?.id;
  for (const listener of listeners) await listener(letter, file);
  if (letter.isSetting && !error) passOn(letter);
  if (letter.asking && !error) letters.filter((old) => isRefusalOfTheSame(old, letter)).forEach(discard);
  if (!letter.isSetting) letter.message = undefined; // it may hold a secret
  if (error) {
    store(letter);
  } else {
    localStorage.removeItem(PREFIX + letter.id);
    setTimeout(() => {
      discard(letter);
      redrawSoon();
    }, DONE_MS);
  }
  redrawSoon();
}

/** Once a question has been answered after all, its refusal would only mislead. @param {Letter} old @param {Letter} letter */
function isRefusalOfTheSame(old, letter) {
  return old.state === "refused" && old.from === letter.from && old.about === letter.about;
}

/** A dial is asked anew after each turn, so the turns that wait go to the new asking. @param {Letter} turn */
function passOn(turn) {
  const view = latestView(turn.from);
  const dial = view?.prompt(turn.about);
  for (const letter of letters) {
    const isLaterTurn = letter.state === "waiting" && letter.asking?.id === turn.asking?.id;
    if (view && dial && isLaterTurn) store(Object.assign(letter, { asking: view.asking(dial) }));
  }
}

/**
 * Keeps each answer addressed across a restart. It lets go of a refused setting that is over, and
 * of a refused step that has since been taken in another way, such as on the mat.
 */
function followQuestions() {
  for (const letter of [...letters]) {
    const asking = letter.asking && latestView(letter.from)?.stillAsking(letter.about, letter.asking);
    if (asking && letter.state !== "done") store(Object.assign(letter, { asking }));
    else if (letter.state === "refused" && letter.isStillAsked && hasBeenRead(letter)) discard(letter);
    else if (letter.state === "refused") letter.isSetting = false;
  }
}

/** @param {Letter} letter */
function hasBeenRead({ settledAt = 0 }) {
  return Date.now() - settledAt > READING_MS;
}

/** @param {Letter} letter */
function store(letter) {
  save(PREFIX + letter.id, letter);
}

function nextPage() {
  return new Promise((resolve) => {
    events.addEventListener("page", resolve, { once: true });
    setTimeout(resolve, PAGE_MS);
  });
}

events.addEventListener("page", followQuestions);
link.addEventListener("up", sendAll);
