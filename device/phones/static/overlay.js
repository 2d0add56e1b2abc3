// Shows the latest throw from /events. The table's code follows the # in the address.

import { form, h, patch } from "./dom.js";
import { dieFace } from "./faces.js";

const main = document.querySelector("main");
const VERDICTS = { true: "success", false: "failure" };
let throwsShown = 0;

function listen(code) {
  const source = new EventSource(`/events?latest&code=${encodeURIComponent(code)}`);
  source.onopen = () => main.querySelector("form")?.remove();
  source.onmessage = ({ data }) => {
    const item = JSON.parse(data);
    if (item.event === "throw") show(item);
  };
  // The browser reconnects by itself, unless it was refused.
  source.onerror = () => source.readyState === EventSource.CLOSED && askForCode();
}

function show({ dice, news, success }) {
  const faces = dice.map(({ kind, value, label }) => dieFace({ name: kind, faces: [value], labels: [label] }, value));
  const words = news && h("p", { class: VERDICTS[success] }, news);
  throwsShown += 1; // a new key makes new elements, so that every throw is seen to arrive
  patch(main, [h("div", { class: "dice", key: throwsShown }, faces), words]);
}

function askForCode() {
  const enter = ({ code }) => {
    location.hash = code;
    listen(code);
  };
  const input = h("input", { name: "code", required: true, autocomplete: "off" });
  patch(main, [form({}, enter, h("label", {}, "The code on Vigil’s screen", input), h("button", {}, "Show"))]);
}

if (location.hash) listen(location.hash.slice(1));
else askForCode();
