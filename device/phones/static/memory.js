// What the browser keeps for each seat across a reload. It goes when the phone leaves the seat or
// is locked, so that nothing is left for the next guest.

const PREFIX = "seat/";

export function recall(view, name) {
  return stored(view)[name];
}

// Keeps a value under a name, or forgets it if the value is undefined.
export function remember(view, name, value) {
  localStorage[PREFIX + view.id] = JSON.stringify({ ...stored(view), [name]: value });
}

export function forgetAllBut(views) {
  const kept = ["token", ...views.map((view) => PREFIX + view.id)];
  for (const name of Object.keys(localStorage)) {
    if (!kept.includes(name)) localStorage.removeItem(name);
  }
}

function stored(view) {
  return JSON.parse(localStorage[PREFIX + view.id] ?? "{}");
}
