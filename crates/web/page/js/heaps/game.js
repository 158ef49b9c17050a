// A heap game: its moves, and how many of them are shown. The server replays them.

import { ask } from "../api.js";
import { writeLink } from "../link.js";
import { Seats } from "../seats.js";
import { HEAP_GAMES } from "./kinds.js";

/** @import { Move, Winner } from "../api.js" */
/** @import { Link } from "../link.js" */

/**
 * @typedef {object} State
 * @property {string} game
 * @property {string} start
 * @property {string} position
 * @property {Move[]} history
 * @property {Move[] | null} options
 * @property {string} help
 * @property {Winner | null} result
 */

export class HeapGame {
  /** @type {State | null} The game after `at` moves. */
  state = null;
  /** @type {(Winner | null)[]} What the engine knew when it made each move. */
  marks = [];

  /** @param {Link} link */
  constructor({ settings, moves, at }) {
    this.settings = settings;
    this.kind = HEAP_GAMES[settings.game];
    this.seats = new Seats(settings.players);
    this.moves = moves;
    this.at = at;
  }

  /** The present position, for a request. */
  subject() {
    return { position: `${this.state?.game} ${this.state?.position}`, misere: this.settings.misere };
  }

  /**
   * @param {string[]} moves
   * @param {AbortSignal} signal
   * @returns {Promise<State>}
   */
  #replay(moves, signal) {
    const { set, start, misere } = this.settings;
    // Brackets keep a set with spaces in it apart from the heaps.
    const amounts = /^[[{(]|^[a-z]+$/i.test(set) ? set : `{${set}}`;
    const game = this.kind.set
      ? `${this.kind.game}:${this.kind.setLabel ? set.replace(/\s/g, "") : amounts}`
      : this.kind.game;
    return ask("play", { position: `${game} ${start}`, misere, moves }, signal);
  }

  /**
   * @param {number} at
   * @param {AbortSignal} signal
   */
  async goTo(at, signal) {
    this.#show(await this.#replay(this.moves.slice(0, at), signal));
  }

  /**
   * Makes a move, in place of any that were undone.
   * @param {string} move
   * @param {Winner | null} mark
   * @param {AbortSignal} signal
   */
  async play(move, mark, signal) {
    const state = await this.#replay([...this.moves.slice(0, this.at), move], signal);
    this.marks.length = this.at;
    this.marks.push(mark);
    this.moves = state.history.map((made) => made.move);
    this.#show(state);
  }

  /** @param {State} state */
  #show(state) {
    [this.state, this.at] = [state, state.history.length];
    history.replaceState(null, "", writeLink(this));
  }
}
