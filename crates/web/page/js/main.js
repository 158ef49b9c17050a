// Shows the game that the address names.

import { causeOf, Refusal } from "./api.js";
import { BOARD_GAMES } from "./board/kinds.js";
import { BoardScreen } from "./board/screen.js";
import { card, fill, html, sentence } from "./dom.js";
import { HEAP_GAMES } from "./heaps/kinds.js";
import { HeapScreen } from "./heaps/screen.js";
import { gameIn, readLink } from "./link.js";
import { recall, remember } from "./memory.js";

const GAMES = { ...BOARD_GAMES, ...HEAP_GAMES };
const [main, nav, theme] = ["main", "nav", "#theme"].map(
  (name) => /** @type {Element} */ (document.querySelector(name)),
);

let open = new AbortController();

/** @param {string} game */
function screenOf(game) {
  if (!Object.hasOwn(GAMES, game)) throw new Refusal("this link names a game that this version lacks", undefined);
  const link = readLink(location.hash, GAMES[game]);
  return game in BOARD_GAMES ? new BoardScreen(link, open.signal) : new HeapScreen(link, open.signal);
}

function show() {
  const [game, focused] = [gameIn(location.hash), document.activeElement?.id];
  open.abort();
  open = new AbortController();
  for (const tab of nav.querySelectorAll("a")) tab.ariaCurrent = gameIn(tab.hash) === game ? "page" : null;
  try {
    fill(main, ...screenOf(game).parts);
    document.title = `${GAMES[game].title} · Sprague`;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(main, card("A broken link", html("p", { role: "alert" }, sentence(causeOf(error)), " Choose a game above.")));
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  const current = nav.querySelector("[aria-current]");
  if (current instanceof HTMLElement) nav.scrollLeft = current.offsetLeft - nav.clientWidth / 2;
}

theme.addEventListener("click", () => {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  remember("localStorage", "theme", (style.colorScheme = isDark ? "light" : "dark"));
});
document.documentElement.style.colorScheme = recall("localStorage", "theme") ?? "";
fill(nav, ...Object.entries(GAMES).map(([game, { title }]) => html("a", { href: `#game=${game}` }, title)));
addEventListener("hashchange", show);
show();
