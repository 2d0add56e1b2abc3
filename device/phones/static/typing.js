// Lets any phone fill the text that the table's buttons are being asked for.

import { form, h, labelled } from "./dom.js";

export function typingPart(typing, send) {
  const build = () => {
    const input = h("input", { type: "text", maxLength: typing.longest, autocomplete: "off" });
    const submit = () => send({ type: "fill", asking: typing.id, text: input.value });
    const fields = [labelled(`${typing.label}, for the screen`, input), h("button", {}, "Put it on the screen")];
    return h("section", {}, h("h2", {}, "The table is asking"), form(fields, submit));
  };
  return { key: "typing", data: typing, build };
}
