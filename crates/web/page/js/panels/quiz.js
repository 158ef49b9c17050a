// A pupil marks the positions that they believe are losing, and is shown the smallest that proves them wrong.

import { ask, causeOf, Task } from "../api.js";
import { Arrows } from "../arrows.js";
import { button, fill, html, sentence } from "../dom.js";

/** @import { Solution } from "../api.js" */

/** @typedef {{ label: string, position: string, size: number }} Item */
/** @typedef {{ title: string, items: Item[] }} Group */
/** @typedef {Item & { toggle: HTMLElement }} Question An item with the button that marks it. */

const INVITATION = "Mark every position in which you believe that the player to move loses.";

/**
 * Why a position is marked wrongly.
 * @param {string} label
 * @param {Solution} solution
 */
function counterexample(label, { winner, moves }) {
  if (winner === "second") return `${label} is losing, and you have not marked it: no move from it saves the mover.`;
  if (winner === "draw") return `You marked ${label}, but the mover can hold it to a draw.`;
  if (moves.length === 0) return `You marked ${label}, but the mover wins it, with no move left to make.`;
  return `You marked ${label}, but the mover wins it: ${moves[0].move}.`;
}

/** @param {HTMLElement} toggle */
function isPressed(toggle) {
  return toggle.ariaPressed === "true";
}

/**
 * @param {Item} item
 * @returns {Question}
 */
function questionOn(item) {
  const toggle = html("button", { type: "button", "aria-pressed": "false" }, item.label);
  toggle.addEventListener("click", () => {
    toggle.ariaPressed = String(!isPressed(toggle));
  });
  return { ...item, toggle };
}

/**
 * Has the marks checked, outlines the first that is wrong, and gives the verdict.
 * @param {Question[]} questions
 * @param {boolean} misere
 * @param {AbortSignal} signal
 */
async function check(questions, misere, signal) {
  const positions = questions.map((question) => question.position);
  const marked = [...questions.keys()].filter((index) => isPressed(questions[index].toggle));
  const { index: wrongIndex, solution } = await ask("check", { positions, misere, marked }, signal);
  for (const [index, { toggle }] of questions.entries()) toggle.classList.toggle("wrong", index === wrongIndex);
  if (wrongIndex === null) return "Right: those are exactly the losing positions here.";
  return counterexample(questions[wrongIndex].label, solution);
}

/**
 * A quiz on small positions that are like the given one.
 * @param {string} position
 * @param {boolean} misere
 * @param {AbortSignal} signal
 */
export async function loadQuiz(position, misere, signal) {
  /** @type {{ groups: Group[] }} */
  const { groups } = await ask("quiz", { position }, signal);
  /** @type {Question[]} */
  const questions = [];
  /** @type {HTMLElement[]} */
  const parts = [];
  for (const group of groups) {
    const members = group.items.map(questionOn);
    const toggles = members.map((question) => question.toggle);
    questions.push(...members);
    parts.push(html("h3", {}, group.title), html("div", { class: "quiz" }, ...toggles));
  }
  // The server reports the first wrong mark, and the smallest teaches most.
  questions.sort((a, b) => a.size - b.size);

  const grid = html("div");
  new Arrows(grid).renew(() => fill(grid, ...parts));
  const verdict = html("p", { class: "findings", role: "status" });
  const task = new Task((error) => fill(verdict, sentence(causeOf(error))));
  const startCheck = () => task.start(async (stopped) => fill(verdict, await check(questions, misere, stopped)));
  // A verdict is about the marks as they were.
  grid.addEventListener("click", () => {
    task.stop();
    fill(verdict);
    for (const { toggle } of questions) toggle.classList.remove("wrong");
  });
  const checkButton = button("Check", startCheck, { class: "primary" });
  return html("div", { class: "prose" }, html("p", {}, INVITATION), grid, checkButton, verdict);
}
