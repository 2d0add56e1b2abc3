// Shows the pygame picture. At /table it also passes keys and clicks to the simulated device.

import { Link } from "./link.js";

const KEYS = { " ": "space", enter: "return" };
const picture = document.querySelector("img");

const link = new Link(`${location.pathname}/socket`, (jpeg) => {
  document.querySelector("main").replaceChildren();
  URL.revokeObjectURL(picture.src);
  picture.src = URL.createObjectURL(jpeg);
  picture.hidden = false;
});

// The next picture is sent only now, so they come as fast as this link can carry them.
picture.onload = picture.onerror = () => link.shown();

function key(event) {
  if (picture.hidden || event.ctrlKey || event.metaKey || event.altKey || /^F\d/.test(event.key)) return;
  event.preventDefault();
  const name = event.key.length === 1 ? event.key : event.key.toLowerCase().replace("arrow", "");
  if (!event.repeat) link.tell({ type: "key", name: KEYS[name] ?? name, down: event.type === "keydown" });
}

if (location.pathname === "/table") {
  onkeydown = onkeyup = key;
  picture.onclick = ({ offsetX, offsetY }) =>
    link.tell({ type: "click", x: offsetX / picture.width, y: offsetY / picture.height });
}
