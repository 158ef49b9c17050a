// Rows of stones that a move can break up. A player chooses an amount, and taps the first stone to take. To leave three
// heaps, they then tap the stone that starts the last.

import { button, html, range } from "../../dom.js";
import { amountTakenBy, split, take } from "../actions.js";
import { heapRow, numberedName } from "./stones.js";

/** @import { Action } from "../actions.js" */
/** @import { Scene } from "../scene.js" */

/** @typedef {{ amount: number, leavesThree: boolean }} Mode What a tap does. */

/** The amounts that are offered where the options are too many to list. 0 is a split that takes nothing. */
const USUAL_AMOUNTS = [0, 1, 2, 3];

/** The name of the mode that was chosen last, which the next move is likely to have too. */
let lastMode = "Take 1";

/**
 * @param {Action} action
 * @returns {Mode}
 */
function modeOf(action) {
  return { amount: amountTakenBy(action), leavesThree: action.kind === "split" && action.parts.length === 3 };
}

/** @param {Mode} mode */
function nameOf({ amount, leavesThree }) {
  if (amount === 0) return leavesThree ? "Split in three" : "Split";
  return leavesThree ? `Take ${amount}, leave three` : `Take ${amount}`;
}

/**
 * The modes of the moves, by their names and in rising order.
 * @param {Scene} scene
 */
function modesIn({ options, revealed }) {
  const usual = USUAL_AMOUNTS.map((amount) => ({ amount, leavesThree: false }));
  const modes = options ? options.map((option) => modeOf(option.action)) : usual;
  if (revealed) modes.push(modeOf(revealed));
  modes.sort((a, b) => a.amount - b.amount || Number(a.leavesThree) - Number(b.leavesThree));
  return new Map(modes.map((mode) => [nameOf(mode), mode]));
}

/**
 * Whether a hint has given an action away. Of the ways to cut it, the one with rising parts is marked.
 * @param {Scene} scene
 * @param {ReturnType<typeof take | typeof split>} action
 * @param {number[]} parts
 */
function isHinted(scene, action, parts) {
  return scene.isRevealed(action) && parts.every((part, index) => index === 0 || parts[index - 1] <= part);
}

/**
 * The stones of one row, for taps that take `amount` and leave at most two heaps.
 * @param {Scene} scene
 * @param {number} heap
 * @param {number} amount
 */
function stonesToCutOnce(scene, heap, amount) {
  const size = scene.sizes[heap];
  /** @type {HTMLElement[]} */
  const stones = [];
  for (const before of range(0, size)) {
    const after = size - before - amount;
    const action = before > 0 && after > 0 ? split(heap, amount, [before, after]) : take([heap], amount);
    const isLegal = after >= 0 && after < size && scene.mayBeLegal(action);

    // A split that takes nothing sets apart all the stones from this one on.
    const end = amount > 0 ? before + amount : size;
    const showGoing = (/** @type {boolean} */ isGoing) => {
      for (const stone of stones.slice(before, end)) stone.classList.toggle("going", isGoing);
    };
    const attributes = {
      class: isLegal && isHinted(scene, action, [before, after]) ? "stone hinted" : "stone",
      disabled: !scene.canPlay || !isLegal,
      pointerenter: () => showGoing(isLegal),
      pointerleave: () => showGoing(false),
      focus: () => showGoing(true),
      blur: () => showGoing(false),
    };
    stones.push(scene.control(action, attributes));
  }
  return stones;
}

/**
 * The stones of one row, for two taps that take `amount` and leave three heaps.
 * @param {Scene} scene
 * @param {number} heap
 * @param {number} amount
 */
function stonesToCutTwice(scene, heap, amount) {
  const size = scene.sizes[heap];
  const picked = scene.picks.heap === heap ? scene.picks.stone : undefined;

  /**
   * @param {number} first The first stone that is taken.
   * @param {number} second The stone that starts the last heap.
   */
  function cutAt(first, second) {
    const parts = [first, second - first - amount, size - second];
    const action = split(heap, amount, parts);
    const isLegal = parts.every((part) => part > 0) && scene.mayBeLegal(action);
    return { action, isLegal, isHinted: isLegal && isHinted(scene, action, parts) };
  }

  return range(0, size).map((index) => {
    const finished = picked === undefined ? null : cutAt(picked, index);
    if (finished?.isLegal)
      return scene.control(finished.action, { class: finished.isHinted ? "stone hinted" : "stone" });

    const cuts = range(index, size).map((second) => cutAt(index, second));
    const isPicked = picked !== undefined && index >= picked && index < picked + Math.max(1, amount);
    const isNext = picked === undefined && cuts.some((cut) => cut.isHinted);
    return button("", () => scene.pick(index === picked ? { stone: undefined } : { heap, stone: index }), {
      class: `stone ${isPicked ? "picked" : ""} ${isNext ? "hinted" : ""}`,
      disabled: !scene.canPlay || !cuts.some((cut) => cut.isLegal),
      "aria-label": `first cut at stone ${index + 1} of ${numberedName(scene, heap)}`,
    });
  });
}

/** @param {Scene} scene */
export function rowsBoard(scene) {
  const modes = modesIn(scene);
  const wanted = scene.picks.mode ?? (scene.revealed ? nameOf(modeOf(scene.revealed)) : lastMode);
  const mode = modes.get(wanted) ?? [...modes.values()][0] ?? { amount: 1, leavesThree: false };

  const stonesOf = mode.leavesThree ? stonesToCutTwice : stonesToCutOnce;
  const rows = scene.sizes.map((_, heap) =>
    heapRow(scene, heap, numberedName(scene, heap), () => stonesOf(scene, heap, mode.amount)),
  );
  const tabs = scene.modeTabs([...modes.keys()], nameOf(mode), (name) => (lastMode = name));
  const secondTap = "Tap where the first heap ends, and then the stone that starts the last heap.";
  return [
    !(modes.size === 1 && mode.amount === 0) && tabs,
    html("div", { class: "rows" }, ...rows),
    mode.leavesThree && html("p", { class: "caption" }, secondTap),
  ];
}
