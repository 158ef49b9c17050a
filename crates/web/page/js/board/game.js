// A drawn game: its moves, how many of them are shown, and the picture. The server does the rest.

import { ask, Refusal } from "../api.js";
import { writeLink } from "../link.js";
import { recall, remember } from "../memory.js";
import { Seats } from "../seats.js";

/** @import { Winner } from "../api.js" */
/** @import { Link } from "../link.js" */

/** @typedef {[number, number]} Point */
/** @typedef {{ spots: Point[], curves: Point[][] }} Shape */
/** @typedef {{ boundaries: number[][], outer: boolean, live: boolean }} Region */
/** @typedef {{ step: string, written: string, position: string }} Turn */
/** @typedef {{ step: string } | { stroke: Point[], snap: number }} Attempt */

/**
 * @typedef {object} View
 * @property {Shape} shape
 * @property {number[]} lives
 * @property {(number | null)[]} curve_moves
 * @property {Region[]} regions
 * @property {number} reach
 * @property {string} position
 * @property {boolean} over
 * @property {Turn[]} history
 */

export class BoardGame {
  /** @type {View | null} The board after `at` moves. */
  view = null;
  /** @type {Turn[]} All moves, undone ones too. */
  turns = [];
  /** @type {(Winner | null)[]} What the engine knew when it made each move. */
  marks = [];
  /** @type {Shape | undefined} The picture of all moves, of which the server shows a part. */
  #shape;

  /** @param {Link} link */
  constructor({ settings, moves, at }) {
    this.settings = settings;
    this.seats = new Seats(settings.players);
    this.steps = moves;
    this.at = at;
  }

  /** The `board` of a request. */
  posed(at = this.at) {
    const { game, start } = this.settings;
    return { game, start: Number(start), steps: this.steps.slice(0, at), shape: this.#shape };
  }

  /** @param {number} at */
  position(at) {
    return at === 0 ? `${this.settings.game} ${this.settings.start}` : this.turns[at - 1].position;
  }

  /**
   * Draws the moves of the link, as they were drawn before if this is a reload.
   * @param {AbortSignal} signal
   */
  async load(signal) {
    const kept = recall("sessionStorage", "board");
    if (kept?.link === this.#link(this.steps.length)) [this.#shape, this.marks] = [kept.shape, kept.marks];
    const whole = () => ask("board", { board: this.posed(this.steps.length) }, signal);
    /** @type {View} */
    const view = await whole().catch((error) => {
      if (!this.#shape || !(error instanceof Refusal)) throw error;
      this.#shape = undefined;
      return whole();
    });
    this.#adopt(view);
    if (this.at < this.steps.length) await this.goTo(this.at, signal);
    else this.#show(view);
  }

  /**
   * @param {number} at
   * @param {AbortSignal} signal
   */
  async goTo(at, signal) {
    this.#show(await ask("board", { board: this.posed(at) }, signal));
  }

  /**
   * Makes a move, in place of any that were undone.
   * @param {Attempt} attempt
   * @param {Winner | null} mark
   * @param {AbortSignal} signal
   * @returns {Promise<View & { drawn: Shape }>} `drawn` is the picture before it relaxed.
   */
  async play(attempt, mark, signal) {
    const view = await ask("board/move", { board: this.posed(), ...attempt }, signal);
    this.marks.length = this.at;
    this.marks.push(mark);
    this.#adopt(view);
    this.#show(view);
    return view;
  }

  /** The moves up to `at`, as players write them. */
  record() {
    const header = `${this.settings.start}${this.settings.misere ? "-" : "+"}`;
    return [header, ...this.turns.slice(0, this.at).map((turn) => turn.written)].join(" ");
  }

  /** @param {View} view */
  #adopt({ history, shape }) {
    [this.turns, this.steps, this.#shape] = [history, history.map((turn) => turn.step), shape];
    remember("sessionStorage", "board", { link: this.#link(this.steps.length), shape, marks: this.marks });
  }

  /** @param {View} view */
  #show(view) {
    [this.view, this.at] = [view, view.history.length];
    history.replaceState(null, "", this.#link(this.at));
  }

  /** @param {number} at */
  #link(at) {
    return writeLink({ settings: this.settings, moves: this.steps, at });
  }
}
