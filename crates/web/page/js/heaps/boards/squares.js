// Rows of numbered squares, on which the marks stay in sight.

import { html, range } from "../../dom.js";
import { mark } from "../actions.js";
import { heapRow, MAX_STONES, numberedName } from "./stones.js";

/** @import { Scene } from "../scene.js" */

/** What stands for an empty square in the text of a board. */
const EMPTY = ".";
/** The fewest squares that a start spells out. Fewer dots could be taken for a full stop. */
const MIN_SQUARES = 3;

/**
 * One strip as a board that keeps its squares, and so its marks, for the whole game. Any other start stays as it is.
 * @param {string} start
 */
export function asEmptyBoard(start) {
  const length = /^\d+$/.test(start) ? Number(start) : 0;
  return length >= MIN_SQUARES && length <= MAX_STONES ? EMPTY.repeat(length) : start;
}

/**
 * An empty board as its length. Any other start stays as it is.
 * @param {string} start
 */
export function asLength(start) {
  const length = String(start.length);
  return asEmptyBoard(length) === start ? length : start;
}

/**
 * @param {Scene} scene
 * @param {number} heap
 * @param {number} index
 */
function square(scene, heap, index) {
  const name = `Square ${index + 1}`;
  if (scene.board.marks?.includes(index)) {
    const isNew = !scene.earlierBoard.marks?.includes(index);
    return html(
      "i",
      { class: `square marked ${isNew ? "new" : ""}`, role: "img", "aria-label": `${name}, marked` },
      "✕",
    );
  }
  const action = mark(heap, index);
  if (!scene.mayBeLegal(action)) {
    return html("i", { class: "square unsafe", role: "img", "aria-label": `${name}, not safe` });
  }
  const classes = scene.isRevealed(action) ? "stone square hinted" : "stone square";
  return scene.control(action, { class: classes, disabled: !scene.canPlay }, String(index + 1));
}

/** @param {Scene} scene */
export function squaresBoard(scene) {
  const rows = scene.sizes.map((size, heap) => {
    const drawSquares = () => range(0, size).map((index) => square(scene, heap, index));
    const row = heapRow(scene, heap, numberedName(scene, heap), drawSquares);
    // A strip with no square to press must still be scrolled by keyboard.
    if (!row.querySelector("button:enabled")) row.querySelector(".stones")?.setAttribute("tabindex", "0");
    return row;
  });
  return [html("div", { class: "rows" }, ...rows)];
}
