// Describes the page as plain data, and changes the real one to match. Elements that are still
// wanted stay where they are, so an update never disturbs typing, scrolling or an open list.
// Words only ever become text nodes, so a name cannot become markup.

const PROPERTIES = ["value", "checked"];

// Describes an element. `key` tells it from its siblings, `class` may be a list, and `style` holds
// CSS variables. Children that are false, null or "" are left out.
export function h(tag, attributes = {}, ...children) {
  const shown = children.flat(Infinity).filter((child) => child || child === 0);
  return { tag, attributes, children: shown };
}

// Makes the children of `parent` match their descriptions.
export function patch(parent, descriptions) {
  const old = new Map([...parent.childNodes].map((node) => [node.identity, node]));
  const wanted = identified(descriptions.filter((each) => each || each === 0));
  for (const node of [...parent.childNodes]) {
    if (!wanted.has(node.identity)) node.remove();
  }
  let place = parent.firstChild;
  for (const [identity, description] of wanted) {
    const node = old.get(identity) ?? created(description, identity);
    if (node === place) place = place.nextSibling;
    else parent.insertBefore(node, place);
    update(node, description);
  }
}

export function say(id, text) {
  const element = document.getElementById(id);
  if (element.textContent !== text) element.textContent = text;
}

export function form(attributes, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(Object.fromEntries(new FormData(event.target)), event.target);
  };
  return h("form", { ...attributes, onsubmit }, children);
}

export function button(attributes, onclick, ...children) {
  return h("button", { type: "button", ...attributes, onclick }, children);
}

export function labelled(words, control) {
  control.attributes["aria-label"] = words; // or a list's options would become part of its name
  return h("label", { class: "field" }, h("span", { class: "label" }, words), control);
}

export function folder(title, ...children) {
  return h("details", { key: title }, h("summary", {}, title), h("div", { class: "stack" }, children));
}

export function hint(words) {
  return words && h("p", { class: "hint" }, words);
}

// Siblings that have no key, or the same one, are told apart by their order.
function identified(descriptions) {
  const byIdentity = new Map();
  for (const description of descriptions) {
    const { key, class: classes } = description.attributes ?? {};
    let identity = `${description.tag}/${key ?? [classes].flat()[0]}`;
    while (byIdentity.has(identity)) identity += "+";
    byIdentity.set(identity, description);
  }
  return byIdentity;
}

function created({ tag }, identity) {
  const node = tag ? document.createElement(tag) : document.createTextNode("");
  return Object.assign(node, { identity, described: {} });
}

function update(node, description) {
  if (!description.tag) {
    if (node.data !== String(description)) node.data = description;
    return;
  }
  patch(node, description.children); // first, since a list's value must be one of its options
  for (const name of Object.keys({ ...node.described, ...description.attributes })) {
    if (name !== "key") setAttribute(node, name, description.attributes[name]);
  }
  node.described = description.attributes;
}

function setAttribute(element, name, value) {
  if (name.startsWith("on")) {
    element[name] = value;
  } else if (PROPERTIES.includes(name)) {
    if (String(element[name]) !== String(value ?? "")) element[name] = value ?? "";
  } else if (name === "style") {
    for (const [variable, setting] of Object.entries(value ?? {})) element.style.setProperty(variable, setting);
  } else if (value === undefined || value === null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    const text = name === "class" ? [value].flat().filter(Boolean).join(" ") : String(value);
    if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}
