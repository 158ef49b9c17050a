// Who plays, whose turn it is, and how results are put into words.

/** @import { Winner } from "./api.js" */

const ENGINE = "Engine";

/** @type {Record<string, { label: string, names: string[] }>} */
export const SEATINGS = {
  first: { label: "You, then the engine", names: ["You", ENGINE] },
  second: { label: "The engine, then you", names: [ENGINE, "You"] },
  two: { label: "Two people", names: ["Player 1", "Player 2"] },
  three: { label: "Three people", names: ["Player 1", "Player 2", "Player 3"] },
  four: { label: "Four people", names: ["Player 1", "Player 2", "Player 3", "Player 4"] },
};

export class Seats {
  /** @param {string} seating */
  constructor(seating) {
    this.names = SEATINGS[seating].names;
    this.hasEngine = this.names.includes(ENGINE);
  }

  /**
   * The seat that moves after `at` moves.
   * @param {number} at
   */
  seat(at) {
    return (at + this.names.length) % this.names.length;
  }

  /** @param {number} at */
  name(at) {
    return this.names[this.seat(at)];
  }

  /** @param {number} at */
  isEngine(at) {
    return this.name(at) === ENGINE;
  }

  /**
   * Such as "You win" or "The engine wins".
   * @param {number} at
   * @param {string} verb
   */
  does(at, verb) {
    const name = this.name(at);
    return name === "You" ? `You ${verb}` : `${name === ENGINE ? "The engine" : name} ${verb}s`;
  }

  /** @param {number} at */
  turn(at) {
    return this.name(at) === "You" ? "Your move" : `${this.isEngine(at) ? "The engine" : this.name(at)} to move`;
  }

  /**
   * Who wins with best play after `at` moves, between two players.
   * @param {number} at
   * @param {Winner} winner
   */
  verdict(at, winner) {
    if (winner === "draw" || winner === "unknown") return winner === "draw" ? "A draw" : "Unknown";
    return this.does(winner === "first" ? at : at + 1, "win");
  }

  /**
   * The nearest turn of a person before or after `at`, or the end of the game.
   * @param {number} at
   * @param {1 | -1} way
   * @param {number} length
   */
  step(at, way, length) {
    const next = at + way;
    const turn = next < length && this.isEngine(next) ? next + way : next;
    return turn >= 0 && turn <= length ? turn : null;
  }
}
