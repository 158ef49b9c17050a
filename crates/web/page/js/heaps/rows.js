// Rows of stones or squares that a move can break in two.

import { button, fill, html, range } from "../dom.js";
import { partsOf } from "./scene.js";
import { heapRow } from "./stones.js";

/** @import { Child } from "../dom.js" */
/** @import { Scene } from "./scene.js" */

const USUAL_AMOUNTS = [1, 2, 3];

/** How many stones the last tap took, which the next one is likely to take too. */
let lastAmount = 1;

/**
 * What a move takes, from which heap, and the size of the first heap that it leaves if it leaves two.
 * @param {string} move
 */
function readMove(move) {
  const number = (/** @type {RegExp} */ pattern, /** @type {number} */ otherwise) =>
    Number(move.match(pattern)?.[1] ?? otherwise);
  return {
    amount: number(/^take (\d+)/, 0),
    heap: number(/(?:heap|strip) (\d+)/, 1) - 1,
    first: number(/into (\d+) and/, /\d, \d+ and/.test(move) ? -1 : 0),
    square: number(/square (\d+)/, 0),
  };
}

/**
 * @param {Scene} scene
 * @param {number} amount
 */
function rowsTaking({ position, options, hint, play }, amount) {
  const [legal, hinted] = [options?.map(({ move }) => readMove(move)), hint && readMove(hint.move)];
  return partsOf(position).heaps.map((text, heap) => {
    const stone = (/** @type {number} */ before) => {
      const after = Number(text) - before - amount;
      const fits = (/** @type {ReturnType<typeof readMove>} */ move) =>
        move.heap === heap && move.amount === amount && move.first === Math.min(before, after);
      const parts = before && after > 0 ? `${amount ? " and split" : ""} into ${before} and ${after}` : "";
      const move = `${amount ? `take ${amount} from` : "split"} heap ${heap + 1}${parts}`;
      const isLegal = after >= 0 && (legal?.some(fits) ?? true);
      const isHinted = hint?.isExact && hinted && fits(hinted) && before <= after;
      const attributes = { class: `stone${isHinted ? " hinted" : ""}`, disabled: !play || !isLegal, title: move };
      const aim = (/** @type {boolean} */ isAimed) => () =>
        stones
          .slice(before, amount ? before + amount : undefined)
          .forEach((other) => other.classList.toggle("going", isAimed));
      const aiming = { pointerenter: aim(isLegal), pointerleave: aim(false), focus: aim(true), blur: aim(false) };
      return html("button", {
        type: "button",
        ...attributes,
        ...aiming,
        "aria-label": move,
        click: () => play?.(move),
      });
    };
    /** @type {HTMLElement[]} */
    let stones = [];
    return heapRow(`Heap ${heap + 1}`, text, hinted?.heap === heap, (size) => (stones = range(0, size).map(stone)));
  });
}

/**
 * @param {Scene} scene
 * @returns {Child[]}
 */
export function breakingTable(scene) {
  const taken = scene.options?.map(({ move }) => readMove(move).amount) ?? [0, ...USUAL_AMOUNTS];
  const amounts = [...new Set(taken)].sort((a, b) => a - b);
  const rows = html("div", { class: "rows" });
  const choose = (/** @type {number} */ amount) => {
    lastAmount = amount;
    chips.forEach((chip, at) => (chip.ariaPressed = String(amounts[at] === amount)));
    fill(rows, ...rowsTaking(scene, amount));
  };
  const chips = amounts.map((amount) => button(amount ? `Take ${amount}` : "Split", () => choose(amount)));
  const wanted = scene.hint?.isExact ? readMove(scene.hint.move).amount : lastAmount;
  choose(amounts.includes(wanted) ? wanted : (amounts[0] ?? wanted));
  const chooser = html("div", { class: "tabs", role: "group", "aria-label": "What a tap does" }, ...chips);
  return amounts.some(Boolean) ? [chooser, rows] : [rows];
}

/** @param {Scene} scene */
export function stripsTable({ position, hint, play }) {
  const hinted = hint && readMove(hint.move);
  const strips = partsOf(position).heaps.map((text, strip) => {
    const square = (/** @type {number} */ number) => {
      const move = `mark square ${number} of strip ${strip + 1}`;
      const isHinted = hint?.isExact && hinted?.heap === strip && hinted.square === number;
      const attributes = { class: `stone square${isHinted ? " hinted" : ""}`, disabled: !play, title: move };
      return html("button", { type: "button", ...attributes, "aria-label": move, click: () => play?.(move) });
    };
    return heapRow(`Strip ${strip + 1}`, text, hinted?.heap === strip, (size) => range(1, size + 1).map(square));
  });
  return [html("div", { class: "rows" }, ...strips)];
}
