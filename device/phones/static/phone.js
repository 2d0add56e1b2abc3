// A phone's frame: the header, the tabs, and whichever page they have chosen.

import { warn } from "./alerts.js";
import { announceChanges } from "./announce.js";
import { timeLeft } from "./clocks.js";
import { button, h, patch, say } from "./dom.js";
import { dropStaleDrafts } from "./drafts.js";
import { dropDrawer, reopenDrawer } from "./drawer.js";
import { guardingTaps } from "./fingers.js";
import { forgetAllBut } from "./memory.js";
import { drawer, peek } from "./overlays.js";
import { deskBar, deskPage, playerBar, playerPage } from "./play.js";
import { seatsPage } from "./seats.js";
import { connect, isOwnDoing, redraw, TABLE } from "./session.js";
import { bookmarkButton, storyPage } from "./story.js";
import { tablePage } from "./table.js";
import { typingSection } from "./typing.js";
import { viewsOf } from "./view.js";

let views = [];
let askedBefore = []; // the keys of the steps that were last drawn
let chosen = JSON.parse(sessionStorage.chosen ?? "{}"); // {game, tab}

connect(adopt, (page) => guardingTaps(() => draw(page)));

function adopt(page, previous) {
  const before = views;
  views = viewsOf(page);
  // Whoever has just been given a seat, or a new game, is taken there.
  if (previous && bearings(previous) !== bearings(page)) choose({});
  forgetAllBut(views);
  for (const view of views) {
    dropStaleDrafts(view);
    announceChanges(view, before.find(({ id }) => id === view.id));
  }
  const { view } = currentTab(page);
  if (!previous && view) reopenDrawer(view);
}

function bearings({ games, table }) {
  return JSON.stringify([Boolean(table), games.map(({ id, seat }) => [id, seat])]);
}

function choose(choice) {
  chosen = choice;
  sessionStorage.chosen = JSON.stringify(choice);
  dropDrawer();
  scrollTo(0, 0);
}

function currentGame(page) {
  return page.games.find(({ id }) => id === chosen.game) ?? page.games[0];
}

function tabsOf(page) {
  const game = currentGame(page);
  const player = views.find((view) => view.game === game && !view.isGm);
  const gm = views.find((view) => view.game === game && view.isGm);
  const table = views.find((view) => view.game.id === TABLE);
  const tabs = [
    player && { id: "play", title: "Play", view: player, page: playerPage, bar: playerBar },
    gm && { id: "gm", title: "GM", view: gm, page: deskPage, bar: deskBar },
    table && { id: "table", title: "Table", view: table, page: (view) => tablePage(view, page.games) },
    { id: "seats", title: "Seats", page: () => seatsPage(page, game) },
    game && { id: "story", title: "Story", page: () => storyPage(page, game) },
  ];
  return tabs.filter(Boolean);
}

function currentTab(page) {
  const tabs = tabsOf(page);
  return tabs.find(({ id }) => id === chosen.tab) ?? tabs[0];
}

function draw(page) {
  const game = currentGame(page);
  const tab = currentTab(page);
  const part = (selector) => document.querySelector(selector);
  document.body.dataset.tab = tab.id;
  document.body.style.setProperty("--sky", game?.colour ?? "");
  say("headline", game?.headline ?? "Vigil");
  say("news", game ? game.news.join(" ") : "No game is open yet.");
  patch(part("#clock"), game?.countdown ? [h("small", {}, game.countdown.caption), timeLeft(game.countdown)] : []);
  patch(part("#bookmark"), [game && bookmarkButton(game)]);
  patch(part("main"), [tab.page(tab.view)]);
  // A player who is being asked for words has their own box, and a second would be a riddle.
  const hasOwnBox = tab.id === "play" && part("main .now input:not([type])");
  patch(part("#typing"), hasOwnBox ? [] : [typingSection(page.typing)]);
  patch(part("#bar"), [tab.bar?.(tab.view)].flat());
  patch(part("nav"), navigation(page, game, tab));
  patch(part("#overlays"), [drawer(tab.view), peek(tab.view)]);
  showNewQuestion(tab.view);

  const dialog = part("[role=dialog]");
  for (const behind of [part("main"), part("footer")]) behind.inert = Boolean(dialog);
  if (dialog && !dialog.contains(document.activeElement)) dialog.focus({ preventScroll: true });
}

// Whoever is far down the page is brought up to a new question, unless they are typing. The GM is
// asked every question, and so is brought only to those that follow from their own step.
function showNewQuestion(view) {
  const keys = (view?.publicSteps ?? []).map(({ key }) => key);
  const isNew = keys.some((key) => !askedBefore.includes(key));
  askedBefore = keys;
  const isTyping = document.activeElement.matches("input, select");
  if (isNew && !isTyping && (!view.isGm || isOwnDoing())) scrollTo(0, 0);
}

function navigation(page, game, current) {
  const link = (words, choice, attributes) => {
    const go = () => {
      choose(choice);
      warn("");
      redraw();
    };
    return button(attributes, go, words);
  };
  const links = [
    ...tabsOf(page).map(({ id, title }) =>
      link(title, { game: game?.id, tab: id }, { key: id, "data-tab": id, "aria-current": id === current.id })),
    ...page.games.filter((other) => other !== game).map(({ id, title }) => link(title, { game: id }, { key: id })),
  ];
  return links.length > 1 ? links : [];
}
