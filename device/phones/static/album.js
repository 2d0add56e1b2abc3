// What a game keeps. A page only names the list, which is fetched when that name changes.

import { h } from "./dom.js";
import { redraw } from "./session.js";

const albums = new Map(); // {name, kept}, by the game's id

// Returns the keepsakes, the oldest first. Until a new list has arrived, the last one stands.
export function keptIn(game) {
  if (!game.album) return [];
  if (!albums.has(game.id)) albums.set(game.id, { kept: [] });
  const album = albums.get(game.id);
  if (album.name !== game.album) fetchList(album, game.album);
  return album.kept;
}

async function fetchList(album, name) {
  album.name = name;
  const kept = await fetch(`/kept/${name}`).then((response) => response.json()).catch(() => null);
  if (album.name !== name) return;
  if (!kept) {
    album.name = ""; // so that the next page tries again
    return;
  }
  album.kept = kept;
  redraw();
}

// The newest picture of each map.
export function mapsIn(game) {
  return [...new Map(keptIn(game).filter(({ kind }) => kind === "map").map((map) => [map.words, map])).values()];
}

// The newest picture that is attached to a piece, if there is one.
export function inkOn(game, piece) {
  const keepsake = keptIn(game).findLast(({ kind, on }) => kind === "picture" && on === piece.id);
  if (piece.type === "item" && !keepsake?.about.endsWith(piece.title)) return null; // another has taken its id
  return keepsake && ink(`/kept/${keepsake.picture}`, `A drawing of ${piece.title}`, "portrait");
}

// The picture gives the size and the shape, and the page's own colour shows through it.
export function ink(address, description, look) {
  return h("span", { class: ["ink", look], style: { "--drawing": `url("${address}")` } },
    h("img", { src: address, alt: description, loading: "lazy" }));
}
