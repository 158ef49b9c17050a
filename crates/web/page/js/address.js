// The browser's history. Each of its entries has a link, and what else is kept of that game.

import { writeLink } from "./link.js";
import { recall, remember } from "./memory.js";

/** @import { Winner } from "./api.js" */
/** @import { Shape } from "./board/game.js" */
/** @import { Link } from "./link.js" */

/**
 * What a link has no room for. A game opens without it too.
 * @typedef {object} Kept
 * @property {(Winner | null)[]} [marks] What the engine knew when it made each move.
 * @property {Shape} [shape] The picture of the moves, and perhaps of later ones.
 * @property {string[]} [notes] How a pasted record was read, or that the ending has changed.
 * @property {boolean} [isPasted] Whether the game is to be drawn move by move as it opens.
 * @property {boolean} [isCounted] Whether the tally has the game.
 */

/**
 * What is kept of the game in the address bar.
 * @returns {Kept}
 */
export function keptHere() {
  return history.state ?? {};
}

/**
 * Puts the game that is shown in the address bar, and remembers it for its tab.
 * @param {Link} link
 * @param {Kept} kept
 */
export function showLink(link, kept) {
  const hash = writeLink(link);
  history.replaceState(kept, "", hash);
  remember("sessionStorage", `game-${link.settings.game}`, { hash, kept });
}

/**
 * @param {string} hash
 * @param {Kept} kept
 */
function goTo(hash, kept) {
  history.pushState(kept, "", hash);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/**
 * Goes to another game. The browser's Back button returns to this one.
 * @param {Link} link
 * @param {Kept} kept
 */
export function follow(link, kept = {}) {
  goTo(writeLink(link), kept);
}

/**
 * Goes to a game as it was left, or else to its usual start.
 * @param {string} game
 */
export function returnTo(game) {
  const left = recall("sessionStorage", `game-${game}`);
  goTo(left?.hash ?? `#game=${game}`, left?.kept ?? {});
}
