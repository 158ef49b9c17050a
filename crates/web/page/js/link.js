// The game in the address bar, so that a link or a reload restores it. docs/web.md gives the format.

import { Refusal } from "./api.js";
import { SEATINGS } from "./seats.js";

const VERSION = "1";

/**
 * @typedef {object} Settings
 * @property {string} game
 * @property {string} start The number of spots or crosses, or the position of a heap game.
 * @property {string} set The amounts that may be taken, in a game that has such a rule.
 * @property {boolean} misere
 * @property {string} players A key of `SEATINGS`.
 * @property {number} strength
 */

/** @typedef {{ settings: Settings, moves: string[], at: number }} Link `at` counts the moves that are not undone. */

/** @param {string} hash */
export function gameIn(hash) {
  return new URLSearchParams(hash.slice(1)).get("game") || "sprouts";
}

/**
 * @param {string} hash
 * @param {{ start: string, set?: string }} usual What a link may leave out.
 * @returns {Link}
 */
export function readLink(hash, usual) {
  const fields = new URLSearchParams(hash.slice(1));
  const field = (/** @type {string} */ name, /** @type {string} */ fallback, allowed = /^/) => {
    const value = fields.get(name) || fallback;
    if (!allowed.test(value)) throw new Refusal(`this link cannot be read: its “${name}” is “${value}”`, undefined);
    return value;
  };
  field("v", VERSION, /^1$/);
  const moves = field("moves", "").split("_").filter(Boolean);
  const settings = {
    game: gameIn(hash),
    start: field("start", usual.start),
    set: field("set", usual.set ?? ""),
    misere: field("misere", "0", /^[01]$/) === "1",
    players: field("players", "first", new RegExp(`^(${Object.keys(SEATINGS).join("|")})$`)),
    strength: Number(field("strength", "4", /^[1-4]$/)),
  };
  return { settings, moves, at: Math.min(moves.length, Number(field("at", String(moves.length), /^\d+$/))) };
}

/** @param {Link} link */
export function writeLink({ settings: { game, start, set, misere, players, strength }, moves, at }) {
  const fields = {
    v: VERSION,
    game,
    set,
    start,
    misere: misere ? "1" : "",
    players,
    strength: strength === 4 ? "" : String(strength),
    moves: moves.join("_"),
    at: at === moves.length ? "" : String(at),
  };
  return `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;
}

/**
 * Goes to a new game. The browser's Back button returns to the old one.
 * @param {Link} link
 */
export function follow(link) {
  history.pushState(null, "", writeLink(link));
  dispatchEvent(new HashChangeEvent("hashchange"));
}
