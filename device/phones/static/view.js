// One viewer's share of a game, indexed for drawing: which prompt lies on which piece, and which
// of them are secret.

import { TABLE } from "./session.js";

export function* walk(pieces = []) {
  for (const piece of pieces) {
    yield piece;
    yield* walk(piece.parts);
  }
}

export class View {
  #pieces = new Map();
  #secretAround = new Map();

  // `viewer` is a seat's id, or "gm". `share` holds that viewer's prompts and pieces.
  constructor(game, viewer, share) {
    this.game = game;
    this.viewer = viewer;
    this.share = share;
    this.id = `${game.id}/${viewer}`;
    this.isGm = viewer === "gm";
    this.pieces = share.pieces ?? [];
    this.ahead = share.ahead ?? [];
    // The table's own commands have an id but no key.
    this.prompts = share.prompts.map((prompt) => ({ ...prompt, key: prompt.key || prompt.id }));
    this.#index(this.pieces, null);
  }

  piece(id) {
    return this.#pieces.get(id);
  }

  prompt(key) {
    return [...this.prompts, ...this.ahead].find((prompt) => prompt.key === key);
  }

  // The outermost secret piece that is, or holds, the piece with this id.
  secretAround(id) {
    return this.#secretAround.get(id);
  }

  // The prompts in these roles that may be shown without revealing a secret.
  inTheOpen(...roles) {
    return this.prompts.filter((prompt) => roles.includes(prompt.role) && !this.secretAround(prompt.on));
  }

  // The steps that the whole table is waiting for.
  get publicSteps() {
    return this.inTheOpen("step").filter((step) => !step.private);
  }

  // What can be done to a piece. Its steps and dials are asked at the top, unless it is secret.
  promptsOn(piece) {
    const isSecret = Boolean(this.secretAround(piece.id));
    const belongs = ({ role }) => isSecret || role === "action" || role === "field";
    return this.prompts.filter((prompt) => prompt.on === piece.id && belongs(prompt));
  }

  #index(pieces, secret) {
    for (const piece of pieces) {
      const around = secret ?? (piece.secret ? piece : null);
      this.#pieces.set(piece.id, piece);
      this.#secretAround.set(piece.id, around);
      this.#index(piece.parts ?? [], around);
    }
  }
}

// Every view that this phone holds: a player's and the GM's in each game, and the table's own.
export function viewsOf(page) {
  const views = [];
  for (const game of page.games) {
    if (game.player) views.push(new View(game, game.seat, game.player));
    if (game.gm) views.push(new View(game, "gm", game.gm));
  }
  if (page.table) views.push(new View({ id: TABLE }, "gm", page.table));
  return views;
}
