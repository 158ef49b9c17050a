// Two heaps as a queen on a chessboard, beside their rows of stones.

import { html, range, svg } from "../../dom.js";
import { heapsChangedBy, take } from "../actions.js";
import { stoneRows } from "./stones.js";

/** @import { Scene } from "../scene.js" */

/** The side of the smallest chessboard. */
const MIN_SIDE = 8;
/** The side of the largest chessboard. Larger heaps are shown only as rows. */
const MAX_SIDE = 25;
/** The outline of the queen, in a box of 40 by 40. */
const CROWN = "M7 34h26v-4H7zM8 27 4 11l9 8 7-13 7 13 9-8-4 16z";
const HEAP_NAMES = ["1. Across", "2. Up"];
const ONE_HEAP = "Take from one";
const BOTH_HEAPS = "Take from both";

/**
 * The action that moves the queen so far left and down, or `null` if a queen does not move so.
 * @param {number} left
 * @param {number} down
 */
function queenMove(left, down) {
  if (left > 0 && down === 0) return take([0], left);
  if (left === 0 && down > 0) return take([1], down);
  if (left > 0 && left === down) return take([0, 1], left);
  return null;
}

/**
 * @param {Scene} scene
 * @param {number} x
 * @param {number} y
 */
function square(scene, x, y) {
  const [queenX, queenY] = scene.sizes;
  const [earlierX, earlierY] = scene.earlierSizes;
  const action = queenMove(queenX - x, queenY - y);

  let element;
  if (x === queenX && y === queenY) {
    element = html("div", {}, svg("svg", { viewBox: "0 0 40 40" }, svg("path", { d: CROWN })));
  } else if (action && scene.canPlay && scene.mayBeLegal(action)) {
    element = scene.control(action, { "aria-label": `${scene.label(action)}, to ${x} ${y}` });
  } else {
    const isWhereSheWas = x === earlierX && y === earlierY;
    element = html("div", {}, isWhereSheWas && html("i", { class: "gone" }));
  }
  element.classList.toggle("dark", (x + y) % 2 === 1);
  element.classList.toggle("goal", x === 0 && y === 0);
  element.classList.toggle("hinted", action !== null && scene.isRevealed(action));
  return element;
}

/** @param {number} coordinate */
function edgeLabel(coordinate) {
  return html("span", { "aria-hidden": "true" }, String(coordinate));
}

/** @param {Scene} scene */
function chessboard(scene) {
  const side = Math.max(MIN_SIDE, Math.max(...scene.sizes, ...scene.earlierSizes) + 1);
  if (side > MAX_SIDE) return null;

  const element = html("div", { class: "chess", role: "group", "aria-label": "The queen's board" });
  for (let y = side - 1; y >= 0; y -= 1) {
    element.append(edgeLabel(y));
    for (let x = 0; x < side; x += 1) element.append(square(scene, x, y));
  }
  element.append(html("span"), ...range(0, side).map(edgeLabel));
  // The labels take one more column.
  element.style.setProperty("--side", String(side + 1));
  return element;
}

/** @param {Scene} scene */
export function queenBoard(scene) {
  const hintTakesBoth = scene.revealed !== null && heapsChangedBy(scene.revealed).length === 2;
  const mode = scene.picks.mode ?? (hintTakesBoth ? BOTH_HEAPS : ONE_HEAP);
  const takeOf = mode === BOTH_HEAPS ? (/** @type {number} */ amount) => take([0, 1], amount) : undefined;
  const rows = stoneRows(scene, { name: (heap) => HEAP_NAMES[heap], takeOf });
  const tabs = scene.modeTabs([ONE_HEAP, BOTH_HEAPS], mode);
  return [html("div", { class: "queen" }, chessboard(scene), html("div", {}, tabs, ...rows))];
}
