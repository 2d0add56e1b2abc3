// Lets any phone fill the text that the table's buttons are being asked for.

import { form, h, labelled } from "./dom.js";
import { send } from "./session.js";

export function typingSection(typing) {
  if (!typing) return null;
  const fill = ({ text }) => send({ type: "fill", asking: typing.id, text });
  const input = h("input", { name: "text", maxlength: typing.longest, autocomplete: "off" });
  return form({ key: typing.id, class: "plate beside typing", "aria-label": "The table is asking" }, fill,
    labelled(`${typing.label}, for the screen`, input),
    h("button", {}, "Put it on the screen"));
}
