// Wythoff's game as a queen on a board, and as two heaps.

import { html, range, svg } from "../dom.js";
import { partsOf } from "./scene.js";
import { heapRows, PLAIN } from "./stones.js";

/** @import { Scene } from "./scene.js" */

const [LEAST_SIDE, MOST_SIDE] = [8, 25];
const CROWN = "M7 34h26v-4H7zM8 27 4 11l9 8 7-13 7 13 9-8-4 16z";

/**
 * The move that takes these amounts from the two heaps, if there is one.
 * @param {number} first
 * @param {number} second
 */
function moveBy(first, second) {
  if (first < 0 || second < 0 || first + second === 0) return null;
  if (first === second) return `take ${first} from both heaps`;
  return first && second ? null : PLAIN.take(first ? 0 : 1, first + second);
}

/** @param {Scene} scene */
function board({ position, before, hint, play }) {
  const [queen, earlier, hinted] = [position, before, hint?.isExact ? hint.to : ""].map((text) => partsOf(text).heaps);
  const side = Math.max(LEAST_SIDE, Math.max(...[...queen, ...earlier].map(Number)) + 1);
  if (side > MOST_SIDE) return null;
  const square = (/** @type {number} */ x, /** @type {number} */ y) => {
    const [move, place] = [moveBy(Number(queen[0]) - x, Number(queen[1]) - y), `${x},${y}`];
    const classes = [(x + y) % 2 && "dark", place === "0,0" && "goal", place === hinted.join() && "hinted"];
    const style = { class: classes.filter(Boolean).join(" ") };
    if (place === queen.join())
      return html("div", style, svg("svg", { viewBox: "0 0 40 40" }, svg("path", { d: CROWN })));
    if (!move || !play) return html("div", style, place === earlier.join() && html("i", { class: "gone" }));
    return html("button", {
      type: "button",
      ...style,
      title: move,
      "aria-label": `${move}, to ${x} ${y}`,
      click: () => play(move),
    });
  };
  const edge = (/** @type {number} */ at) => html("span", { "aria-hidden": "true" }, String(at));
  const rows = range(0, side)
    .reverse()
    .flatMap((y) => [edge(y), ...range(0, side).map((x) => square(x, y))]);
  const element = html("div", { class: "chess", role: "group", "aria-label": "The queen's board" }, ...rows);
  element.append(html("span"), ...range(0, side).map(edge));
  element.style.setProperty("--side", String(side + 1));
  return element;
}

/** @param {Scene} scene */
export function wythoffTable(scene) {
  const name = (/** @type {number} */ heap) => ["1. Across", "2. Up"][heap];
  return [html("div", { class: "wythoff" }, board(scene), html("div", {}, ...heapRows(scene, { ...PLAIN, name })))];
}
