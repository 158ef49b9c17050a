// Shows the game that the address names.

import { returnTo } from "./address.js";
import { causeOf, Refusal } from "./api.js";
import { loadBoardGames } from "./board/kinds.js";
import { BoardScreen } from "./board/screen.js";
import { card, fill, html, sentence } from "./dom.js";
import { silenceEchoes } from "./echo.js";
import { loadHeapGames } from "./heaps/kinds.js";
import { HeapScreen } from "./heaps/screen.js";
import { gameIn, readLink } from "./link.js";
import { setUpTheme } from "./theme.js";

/** @import { Link } from "./link.js" */

/**
 * @typedef {object} ListedGame
 * @property {string} title
 * @property {{ start: string, set?: string }} usual What a link to the game may leave out.
 * @property {(link: Link, closed: AbortSignal) => { parts: Element[] }} open Makes the game's screen.
 */

const main = /** @type {Element} */ (document.querySelector("main"));
const nav = /** @type {Element} */ (document.querySelector("nav"));
const themeButton = /** @type {Element} */ (document.querySelector("#theme"));

/** Aborting it closes the screen that is shown. */
let shownScreen = new AbortController();

/** Every game by its name in a link, in the order of the tabs. */
async function listGames() {
  /** @type {Map<string, ListedGame>} */
  const games = new Map();
  for (const kind of await loadBoardGames(shownScreen.signal)) {
    games.set(kind.game, {
      title: kind.title,
      usual: kind,
      open: (link, closed) => new BoardScreen(link, kind, closed),
    });
  }
  for (const kind of await loadHeapGames(shownScreen.signal)) {
    games.set(kind.id, {
      title: kind.title,
      usual: { start: kind.start, set: kind.parameter?.usual },
      open: (link, closed) => new HeapScreen(link, kind, closed),
    });
  }
  return games;
}

/** @param {string} name */
function markTab(name) {
  for (const tab of nav.querySelectorAll("a")) {
    const isCurrent = gameIn(tab.hash) === name;
    tab.ariaCurrent = isCurrent ? "page" : null;
    if (isCurrent) nav.scrollLeft = tab.offsetLeft - nav.clientWidth / 2;
  }
}

/** @param {ListedGame | undefined} game */
function openScreen(game) {
  if (!game) throw new Refusal("this link names a game that this version lacks");
  const link = readLink(location.hash, game.usual);
  fill(main, ...game.open(link, shownScreen.signal).parts);
  document.title = `${game.title} · Sprague`;
}

/** @param {Map<string, ListedGame>} games */
function showAddressedGame(games) {
  const name = gameIn(location.hash);
  const focusedId = document.activeElement?.id;
  shownScreen.abort();
  shownScreen = new AbortController();
  try {
    openScreen(games.get(name));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(main, card("A broken link", html("p", { role: "alert" }, sentence(causeOf(error)), " Choose a game above.")));
  }
  if (focusedId) document.getElementById(focusedId)?.focus({ preventScroll: true });
  markTab(name);
}

/**
 * A tab that leads to its game as that was left.
 * @param {string} name
 * @param {string} title
 */
function tabFor(name, title) {
  const click = (/** @type {MouseEvent} */ event) => {
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (opensElsewhere) return;
    event.preventDefault();
    returnTo(name);
  };
  return html("a", { href: `#game=${name}`, click }, title);
}

/** @param {Map<string, ListedGame>} games */
function start(games) {
  for (const [name, game] of games) nav.append(tabFor(name, game.title));
  addEventListener("hashchange", () => showAddressedGame(games));
  showAddressedGame(games);
}

/** @param {unknown} error */
function failToStart(error) {
  fill(main, card("No answer", html("p", { role: "alert" }, sentence(causeOf(error)))));
}

setUpTheme(themeButton);
silenceEchoes();
listGames().then(start, failToStart);
