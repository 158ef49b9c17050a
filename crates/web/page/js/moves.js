// The list of the moves so far, with undo and redo.

import { button, fill, html } from "./dom.js";

/** @import { Winner } from "./api.js" */
/** @import { Seats } from "./seats.js" */

/**
 * @typedef {object} Line
 * @property {string} text The move as it is written.
 * @property {string} [words] The move in words, if it is written in a notation.
 * @property {Winner | null} [mark] What the engine knew when it made the move.
 * @property {string} [verdict] Who wins after the move, in words.
 */

/** @type {Record<Winner, string>} */
const MARKS = { first: "proved win", second: "proved lost", draw: "proved draw", unknown: "guess" };

/** @type {Record<Winner, string>} */
const MEANINGS = {
  first: "the engine has proved that it wins after this move.",
  second: "the engine has proved that every move of its own loses against best play.",
  draw: "the engine has proved that this move holds a draw, and that none wins.",
  unknown: "the engine moved without knowing who wins.",
};

export class MoveList {
  #list = html("ol", { class: "moves" });
  #key = html("div", { class: "key" });
  element = html("div", {}, this.#list, this.#key);
  undo = button("Undo", () => this.#step(-1), { disabled: true, title: "Ctrl+Z" });
  redo = button("Redo", () => this.#step(1), { disabled: true, title: "Ctrl+Shift+Z" });
  /** How many moves are not undone. */
  #at = 0;
  #length = 0;
  #seats;
  #goTo;

  /**
   * @param {Seats} seats
   * @param {(at: number) => void} goTo Shows the game after this many moves.
   * @param {AbortSignal} closed
   */
  constructor(seats, goTo, closed) {
    this.#seats = seats;
    this.#goTo = goTo;
    addEventListener("keydown", (event) => this.#onKey(event), { signal: closed });
  }

  /**
   * @param {Line[]} lines
   * @param {number} at How many of them are not undone.
   */
  show(lines, at) {
    const hasMoved = at !== this.#at;
    this.#at = at;
    this.#length = lines.length;
    this.undo.disabled = this.#destination(-1) === null;
    this.redo.disabled = this.#destination(1) === null;

    const oldButtons = [...this.#list.querySelectorAll("button")];
    const focusedIndex = oldButtons.findIndex((old) => old === document.activeElement);
    const buttons = lines.map((line, index) => this.#buttonFor(line, index));
    const items = buttons.map((content, index) => html("li", { class: index >= at && "undone" }, content));
    fill(this.#list, ...items);
    buttons[focusedIndex]?.focus({ preventScroll: true });
    const marks = new Set(lines.flatMap(({ mark }) => mark ?? []));
    fill(this.#key, ...[...marks].map((mark) => html("p", {}, html("b", {}, MARKS[mark]), `: ${MEANINGS[mark]}`)));
    if (hasMoved) this.#list.scrollTop = (buttons[at - 1]?.offsetTop ?? 0) - this.#list.clientHeight / 2;
  }

  /**
   * @param {Line} line
   * @param {number} index
   */
  #buttonFor({ text, words, mark, verdict }, index) {
    const number = index + 1;
    return html(
      "button",
      { type: "button", "aria-current": number === this.#at && "step", click: () => this.#goTo(number) },
      html("span", { class: `who seat${this.#seats.seat(index)}` }, `${number}. ${this.#seats.name(index)}`),
      html("span", { class: "what" }, text),
      mark && html("span", { class: `mark ${mark}` }, MARKS[mark]),
      verdict && html("span", { class: "verdict" }, verdict),
      words && html("span", { class: "words" }, words),
    );
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
    const isShortcut = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    if (isTyping || !isShortcut) return;
    event.preventDefault();
    this.#step(event.shiftKey ? 1 : -1);
  }

  /**
   * Where undo or redo leads: the nearest turn of a person, or the end of the game. It is `null` if there is none.
   * @param {1 | -1} direction
   */
  #destination(direction) {
    let at = this.#at + direction;
    if (at < this.#length && this.#seats.isEngine(at)) at += direction;
    return at >= 0 && at <= this.#length ? at : null;
  }

  /** @param {1 | -1} direction */
  #step(direction) {
    const at = this.#destination(direction);
    if (at !== null) this.#goTo(at);
  }
}
