// Coins on a strip, beside the Nim heaps that they stand for.

import { html, range } from "../dom.js";
import { partsOf } from "./scene.js";
import { heapRows } from "./stones.js";

/** @import { Scene } from "./scene.js" */

const [LEAST_SQUARES, MOST_SQUARES] = [8, 40];
const LETTERS = "abcdefghijklmnopqrstuvwxyz";

/**
 * How far each coin is from the left end.
 * @param {string} position
 */
function heapsOf(position) {
  return partsOf(position).heaps.map((square) =>
    String(/^\d/.test(square) ? BigInt(square) - 1n : LETTERS.indexOf(square)),
  );
}

/**
 * @param {Scene} scene
 * @param {(distance: number) => string} square
 */
function strip({ position, before, hint, play }, square) {
  const [coins, earlier, hinted] = [position, before, hint?.to ?? position].map((text) => heapsOf(text).map(Number));
  const length = Math.max(LEAST_SQUARES, Math.max(...coins, ...earlier) + 1);
  if (length > MOST_SQUARES) return null;
  const moved = coins.findIndex((distance, coin) => hinted[coin] !== distance);
  /** @type {number | null} */
  let held = null;
  const tap = (/** @type {number} */ at) => {
    if (held !== null && at < held) return play?.(`slide ${square(held)} to ${square(at)}`);
    held = at !== held && at > 0 && coins.includes(at) ? at : null;
    squares.forEach((element, other) => {
      element.ariaPressed = String(other === held);
      element.classList.toggle("open", held !== null && other < held);
    });
  };
  const squares = range(0, length).map((at) => {
    const here = range(0, coins.length).filter((coin) => coins[coin] === at);
    const isHinted = at === coins[moved] || (hint?.isExact && at === hinted[moved]);
    const label = `Square ${square(at)}${here.map((coin) => `, coin ${coin + 1}`).join("")}`;
    return html(
      "button",
      { type: "button", class: isHinted && "hinted", disabled: !play, "aria-label": label, click: () => tap(at) },
      ...here.map((coin) => html("i", { class: "coin", "data-coin": coin + 1 })),
      earlier.some((distance, coin) => distance === at && coins[coin] !== at) && html("i", { class: "gone" }),
      html("span", {}, square(at)),
    );
  });
  return html("div", { class: "strip", role: "group", "aria-label": "The strip" }, ...squares);
}

/** @param {Scene} scene */
export function coinsTable(scene) {
  const square = (/** @type {number} */ distance) =>
    /^\d/.test(scene.position) ? String(distance + 1) : LETTERS[distance];
  const coins = heapsOf(scene.position).map(Number);
  const take = (/** @type {number} */ coin, /** @type {number} */ amount) =>
    `slide ${square(coins[coin])} to ${square(coins[coin] - amount)}`;
  return [
    strip(scene, square),
    html(
      "p",
      { class: "caption" },
      "The same game as Nim: a heap for each coin, with a stone for each square to its left.",
    ),
    ...heapRows({ ...scene, options: null }, { heapsOf, name: (coin) => `Coin ${coin + 1}`, take }),
  ];
}
