// Builds the page from elements and text nodes only, so that a name can never become markup.

export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

// A part is {key, data, build} or, for one that holds others, {key, data, build, parts}.
// It is rebuilt only when its data changes, so that others' updates never disturb typing.
export function show(parent, parts) {
  const old = new Map([...parent.children].filter((e) => e.showing).map((e) => [e.showing.key, e]));
  const wanted = parts.filter(Boolean).map((part) => {
    const data = JSON.stringify(part.data ?? null);
    const kept = old.get(part.key);
    const element = kept && (kept.showing.data === data || part.inUse?.(kept)) ? kept : part.build();
    element.showing ??= { key: part.key, data };
    part.update?.(element);
    if (part.parts) show(element, part.parts);
    return element;
  });
  for (const element of old.values()) if (!wanted.includes(element)) element.remove();
  let next = null;
  for (const element of wanted.reverse()) {
    if (element.parentNode !== parent || element.nextSibling !== next) parent.insertBefore(element, next);
    next = element;
  }
}

export function say(id, text) {
  const element = document.getElementById(id);
  if (element.textContent !== text) element.textContent = text;
}

export function labelled(text, input) {
  input.setAttribute("aria-label", text); // or a list's options would become part of its name
  return h("label", {}, h("span", {}, text), input);
}

export function form(children, submit) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(event.submitter);
  };
  return h("form", { onsubmit }, children);
}
