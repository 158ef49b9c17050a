// The list of the moves so far, with undo and redo.

import { button, fill, html } from "./dom.js";

/** @import { Winner } from "./api.js" */
/** @import { Seats } from "./seats.js" */

/** @typedef {{ text: string, mark?: Winner | null, verdict?: string }} Line `mark` is what the engine knew. */

/** @type {Record<Winner, string>} */
const MARKS = { first: "proved win", second: "proved lost", draw: "proved draw", unknown: "guess" };

export class MoveList {
  list = html("ol", { class: "moves" });
  undo = button("Undo", () => this.#go(-1), { disabled: true, title: "Ctrl+Z" });
  redo = button("Redo", () => this.#go(1), { disabled: true, title: "Ctrl+Shift+Z" });
  #at = 0;
  #length = 0;
  #seats;
  #goTo;

  /**
   * @param {Seats} seats
   * @param {(at: number) => void} goTo
   * @param {AbortSignal} closed
   */
  constructor(seats, goTo, closed) {
    this.#seats = seats;
    this.#goTo = goTo;
    const shortcut = (/** @type {KeyboardEvent} */ event) => {
      const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
      if (isTyping || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
      event.preventDefault();
      this.#go(event.shiftKey ? 1 : -1);
    };
    addEventListener("keydown", shortcut, { signal: closed });
  }

  /** @param {1 | -1} way */
  #go(way) {
    const at = this.#seats.step(this.#at, way, this.#length);
    if (at !== null) this.#goTo(at);
  }

  /**
   * @param {Line[]} lines
   * @param {number} at
   */
  show(lines, at) {
    const hasMoved = at !== this.#at;
    [this.#at, this.#length] = [at, lines.length];
    this.undo.disabled = this.#seats.step(at, -1, lines.length) === null;
    this.redo.disabled = this.#seats.step(at, 1, lines.length) === null;
    const buttons = lines.map(({ text, mark, verdict }, index) =>
      html(
        "button",
        { type: "button", "aria-current": index + 1 === at && "step", click: () => this.#goTo(index + 1) },
        html("span", { class: `who seat${this.#seats.seat(index)}` }, `${index + 1}. ${this.#seats.name(index)}`),
        html("span", { class: "what" }, text),
        mark && html("span", { class: `mark ${mark}` }, MARKS[mark]),
        verdict && html("span", { class: "verdict" }, verdict),
      ),
    );
    const focused = [...this.list.querySelectorAll("button")].findIndex((item) => item === document.activeElement);
    fill(this.list, ...buttons.map((item, index) => html("li", { class: index >= at && "undone" }, item)));
    buttons[focused]?.focus({ preventScroll: true });
    if (hasMoved) this.list.scrollTop = (buttons[at - 1]?.offsetTop ?? 0) - this.list.clientHeight / 2;
  }
}
