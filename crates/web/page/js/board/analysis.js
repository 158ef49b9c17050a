// What the engine can tell about a game of Sprouts between two players.

import { ask } from "../api.js";
import { range } from "../dom.js";

/** @import { Solution, Winner } from "../api.js" */
/** @import { Canvas, Shading } from "./canvas.js" */
/** @import { BoardGame, Point } from "./game.js" */

export class Analysis {
  /** @type {Map<string, Winner>} */
  #winners = new Map();
  #game;

  /** @param {BoardGame} game */
  constructor(game) {
    this.#game = game;
  }

  /** @param {number} at */
  #winner(at) {
    return this.#winners.get(this.#game.position(at));
  }

  /**
   * @param {number} at
   * @param {AbortSignal} signal
   */
  async #settle(at, signal) {
    const [position, { misere }] = [this.#game.position(at), this.#game.settings];
    if (!this.#winners.has(position))
      this.#winners.set(position, (await ask("solve", { position, misere }, signal)).winner);
  }

  /**
   * Whether the move made after `at` moves threw a win away.
   * @param {number} at
   */
  #isMistake(at) {
    return this.#winner(at) === "first" && this.#winner(at + 1) === "first";
  }

  /**
   * Who wins after a move, as far as that is known.
   * @param {number} move From 0.
   */
  verdict(move) {
    const winner = this.#winner(move + 1);
    return (
      winner &&
      (this.#isMistake(move) ? "✗ Mistake. " : "") + this.#game.seats.verdict(move + 1, winner).replace("The e", "E")
    );
  }

  /**
   * Settles every position of the game, the easiest first.
   * @param {() => void} progress
   * @param {AbortSignal} signal
   */
  async settleAll(progress, signal) {
    for (const at of range(0, this.#game.turns.length + 1).reverse()) {
      await this.#settle(at, signal);
      progress();
    }
  }

  /** The turn at which a person first threw a win away, of those settled, and whether any is unknown. */
  firstMistake() {
    const turns = range(0, this.#game.turns.length);
    const at = turns.find((at) => !this.#game.seats.isEngine(at) && this.#isMistake(at));
    return { at, isSure: turns.every((at) => this.#winner(at) !== "unknown") };
  }

  /**
   * Shades the lands and sketches a winning move, and then says what they show.
   * @param {Canvas} canvas
   * @param {AbortSignal} signal
   */
  async annotate(canvas, signal) {
    const game = this.#game;
    const [board, { misere }] = [game.posed(), game.settings];
    /** @type {{ lands: (Shading & { position: string })[] }} */
    const { lands } = await ask("board/lands", { board }, signal);
    lands.forEach((land, at) => (land.text = misere ? `land ${at + 1}` : "∗?"));
    canvas.annotate(lands, null);
    /** @type {{ winner: Winner, written: string, curve: Point[] }} */
    const best = await ask("board/reply", { board, misere }, signal);
    const ghost = best.winner === "first" ? best.curve : null;
    canvas.annotate(lands, ghost);
    for (const land of misere ? [] : [...lands].sort((a, b) => a.position.length - b.position.length)) {
      /** @type {Solution} */
      const { nimber } = await ask("solve", { position: land.position, nimber: true }, signal);
      land.text = `∗${nimber ?? "?"}`;
      canvas.annotate(lands, ghost);
    }
    const verdict = game.seats.verdict(game.at, best.winner);
    const outcome = best.winner === "unknown" ? "Who wins was not settled in time" : `${verdict} with best play`;
    const shading = misere
      ? "Each shade is a land, a part that plays on its own. Nimbers do not decide misère play."
      : "Each shade is a land, and ∗n its nimber: the mover loses when they add up to 0 in binary without carrying.";
    return `${outcome}${ghost ? `, by the dotted line, ${best.written}` : ""}. ${shading}`;
  }
}
