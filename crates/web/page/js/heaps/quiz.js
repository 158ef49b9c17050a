// A pupil marks the positions that they believe are losing, and is shown the smallest that proves them wrong.

import { ask, causeOf, Task } from "../api.js";
import { Arrows } from "../arrows.js";
import { button, fill, html, range, sentence } from "../dom.js";
import { partsOf } from "./scene.js";

/** @import { Solution } from "../api.js" */
/** @import { State } from "./game.js" */

/** @typedef {{ label: string, position: string, size: number }} Item */

/**
 * Small positions that are like the game being played, in titled groups.
 * @param {State} state
 * @returns {[string, Item[]][]}
 */
function groupsFor({ game, start }) {
  if (game.startsWith("even-wins")) {
    const item = (/** @type {number} */ pile, /** @type {number} */ held) => {
      return { label: String(pile), position: `${pile} ${held} ${(pile + held + 1) % 2}`, size: pile };
    };
    const title = (/** @type {number} */ held) =>
      `Piles, when the mover holds an ${held ? "odd" : "even"} count of an odd total`;
    return [0, 1].map((held) => [title(held), range(0, 18).map((pile) => item(pile, held))]);
  }
  const item = (/** @type {number[]} */ heaps) => {
    const label = heaps.map((heap) => (game === "coins" ? (heap + 10).toString(36) : heap)).join(" ");
    return { label, position: label, size: heaps.reduce((sum, heap) => sum + heap) };
  };
  const count = partsOf(start).heaps.length;
  if (count === 1) return [["One heap", range(0, 24).map((heap) => item([heap]))]];
  const pairs = (/** @type {number} */ from, /** @type {number} */ to) =>
    range(from, to).flatMap((a) => range(a, to).map((b) => [a, b]));
  if (count === 2) return [["Pairs", pairs(0, 8).map(item)]];
  return [["Triples", range(1, 7).flatMap((a) => pairs(a, 7).map((pair) => item([a, ...pair])))]];
}

/**
 * @param {string} label
 * @param {Solution} solution
 */
function counterexample(label, { winner, moves: [best] }) {
  if (winner === "second") return `${label} is losing, and you have not marked it: no move from it saves the mover.`;
  if (winner === "draw") return `You marked ${label}, but the mover can hold it to a draw.`;
  return `You marked ${label}, but the mover wins it${best ? `: ${best.move}` : ", with no move left to make"}.`;
}

/**
 * @param {State} state
 * @param {boolean} misere
 */
export function quiz(state, misere) {
  const groups = groupsFor(state);
  const items = groups.flatMap(([, members]) => members).sort((a, b) => a.size - b.size);
  const verdict = html("p", { class: "findings", role: "status" });
  const task = new Task((error) => (verdict.textContent = sentence(causeOf(error))));
  const chips = items.map(({ label }, at) =>
    button(label, () => (chips[at].ariaPressed = String(chips[at].ariaPressed !== "true")), {
      "aria-pressed": "false",
    }),
  );
  const check = async (/** @type {AbortSignal} */ signal) => {
    const positions = items.map(({ position }) => `${state.game} ${position}`);
    const marked = range(0, items.length).filter((at) => chips[at].ariaPressed === "true");
    const { index, solution } = await ask("check", { positions, misere, marked }, signal);
    chips.forEach((chip, at) => chip.classList.toggle("wrong", at === index));
    verdict.textContent =
      index === null
        ? "Right: those are exactly the losing positions here."
        : counterexample(items[index].label, solution);
  };
  const grid = html("div");
  const group = (/** @type {[string, Item[]]} */ [title, members]) => [
    html("h3", {}, title),
    html("div", { class: "quiz" }, ...members.map((member) => chips[items.indexOf(member)])),
  ];
  new Arrows(grid).renew(() => fill(grid, ...groups.flatMap(group)));
  const invitation = html("p", {}, "Mark every position in which you believe that the player to move loses.");
  return html(
    "div",
    { class: "prose" },
    invitation,
    grid,
    button("Check", () => task.start(check), { class: "primary" }),
    verdict,
  );
}
