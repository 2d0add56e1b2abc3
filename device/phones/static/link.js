// The socket to the table. It comes back by itself after a sleep or a restart.

import { warn, warnBriefly } from "./alerts.js";
import { form, h, labelled, patch } from "./dom.js";

const PATIENCE_MS = 6000;
const OUT_OF_TOUCH = "Out of touch with the table. Trying again…";
// Some iPhones load a page from a bare IP address, and then never open its socket.
const NEVER_OPENED =
  "The table does not answer. Trying again… If this lasts, look up Vigil’s name under Menu, " +
  `Device, Status, and open NAME.local:${location.port} instead.`;

export class Link {
  #clockError = 0;
  #socket;
  #waiting = new Map();
  #count = 0;
  #hasOpened = false;
  #openingTimer;

  // `receive` gets each message that is not a result. `shutOut` is called when the code is needed.
  constructor(path, receive, shutOut = () => {}) {
    Object.assign(this, { path, receive, shutOut });
    this.#open();
    // A phone that slept may hold a socket that only looks open.
    document.addEventListener("visibilitychange", () => document.hidden || this.#greet());
  }

  // The table's own clock, in seconds.
  get now() {
    return Date.now() / 1000 + this.#clockError;
  }

  // Resolves to {error, lost}. A refusal is shown for a while.
  async send(message) {
    const result = await this.#request(message);
    if (result.lost) warn(result.error);
    else warnBriefly(result.error);
    return result;
  }

  shown() {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send("shown");
  }

  tell(message) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #request(message) {
    return new Promise((resolve) => {
      const n = ++this.#count;
      const socket = this.#socket;
      if (socket.readyState !== WebSocket.OPEN) return resolve({ error: OUT_OF_TOUCH, lost: true });
      const timer = setTimeout(() => socket === this.#socket && this.#reopen(), PATIENCE_MS);
      this.#waiting.set(n, (result) => {
        clearTimeout(timer);
        this.#waiting.delete(n);
        resolve(result);
      });
      this.tell({ ...message, n });
    });
  }

  #open() {
    this.#socket = new WebSocket(`ws://${location.host}${this.path}`);
    const problem = this.#hasOpened ? OUT_OF_TOUCH : NEVER_OPENED;
    this.#openingTimer = setTimeout(() => this.#reopen(problem), PATIENCE_MS);
    this.#socket.onopen = () => {
      clearTimeout(this.#openingTimer);
      this.#hasOpened = true;
      this.#greet();
    };
    this.#socket.onclose = () => this.#reopen();
    this.#socket.onmessage = ({ data }) => {
      const message = typeof data === "string" ? JSON.parse(data) : data;
      if (message.type === "result") this.#waiting.get(message.n)?.(message);
      else this.receive(message);
    };
  }

  #reopen(error = OUT_OF_TOUCH) {
    if (!this.#socket.onclose) return;
    clearTimeout(this.#openingTimer);
    this.#socket.onclose = null;
    this.#socket.onmessage = null;
    this.#socket.close();
    for (const resolve of [...this.#waiting.values()]) resolve({ error, lost: true });
    warn(error);
    setTimeout(() => this.#open(), 500 + Math.random() * 1000);
  }

  async #greet(code = location.hash.slice(1)) {
    const clock = { time: Date.now() / 1000, zone: Intl.DateTimeFormat().resolvedOptions().timeZone ?? "" };
    const result = await this.#request({ type: "hello", token: localStorage.token ?? "", code, ...clock });
    if (result.token) localStorage.token = result.token;
    if (result.clock) this.#clockError = result.clock - Date.now() / 1000;
    if (result.error && !result.lost) this.#askForCode();
    warn(code || result.lost ? result.error : "");
  }

  #askForCode() {
    this.shutOut();
    const input = h("input", { name: "code", required: true, autocapitalize: "characters", autocomplete: "off" });
    const question = form({ class: "plate stack welcome" }, ({ code }) => this.#greet(code),
      labelled("The code on the screen", input),
      h("button", { class: "primary" }, "Join"));
    patch(document.querySelector("main"), [question]);
  }
}
