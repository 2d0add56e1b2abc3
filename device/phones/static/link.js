// The socket to the table. It comes back by itself after a sleep or a restart.

import { form, h, labelled, say, show } from "./dom.js";

const PATIENCE = 6000;
const OUT_OF_TOUCH = "Out of touch with the table. Trying again…";
// Some iPhones load a page from a bare IP address, and then never open its socket.
const NEVER_OPENED =
  "The table does not answer. Trying again… If this lasts, look up Vigil’s name under Menu, " +
  `Device, Status, and open NAME.local:${location.port} instead.`;

export class Link {
  clockError = 0;
  #socket;
  #waiting = new Map();
  #count = 0;
  #hasOpened = false;
  #openingTimer;

  constructor(path, receive) {
    Object.assign(this, { path, receive });
    this.#open();
    // A phone that slept may hold a socket that only looks open.
    document.addEventListener("visibilitychange", () => document.hidden || this.#greet());
  }

  // Resolves to whether it was accepted; a refusal is shown.
  async send(message) {
    const { error } = await this.#request(message);
    say("alert", error);
    return !error;
  }

  tell(message) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #request(message) {
    return new Promise((resolve) => {
      const n = ++this.#count;
      const socket = this.#socket;
      const timer = setTimeout(() => socket === this.#socket && this.#reopen(), PATIENCE);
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
    this.#openingTimer = setTimeout(() => this.#reopen(problem), PATIENCE);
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
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    for (const resolve of [...this.#waiting.values()]) resolve({ error, lost: true });
    say("alert", error);
    setTimeout(() => this.#open(), 500 + Math.random() * 1000);
  }

  async #greet(code = location.hash.slice(1)) {
    const clock = { time: Date.now() / 1000, zone: Intl.DateTimeFormat().resolvedOptions().timeZone ?? "" };
    const result = await this.#request({ type: "hello", token: localStorage.token ?? "", code, ...clock });
    if (result.token) localStorage.token = result.token;
    if (result.clock) this.clockError = result.clock - Date.now() / 1000;
    if (result.error && !result.lost) this.#askForCode();
    say("alert", code || result.lost ? result.error : "");
  }

  #askForCode() {
    const build = () => {
      const code = h("input", { required: true, autocapitalize: "characters", autocomplete: "off" });
      const fields = [labelled("The code on the screen", code), h("button", {}, "Join")];
      return h("section", {}, form(fields, () => this.#greet(code.value)));
    };
    show(document.querySelector("main"), [{ key: "code", build }]);
  }
}
