// Shows what the engine can tell about a game of Sprouts between two players.

import { ask } from "../api.js";

/** @import { Solution, Winner } from "../api.js" */
/** @import { Canvas, Shading } from "./canvas.js" */
/** @import { BoardGame, Point } from "./game.js" */

/**
 * What the server says of a move. `first` is the player who opened the game.
 * @typedef {{ winner: Winner | "ambiguous", mistake: boolean | null }} Judgement
 */
/** @typedef {Shading & { position: string }} Land */
/** @typedef {{ winner: Winner, step: string, written: string, words: string, curve: Point[] | null }} Suggestion */

const NORMAL_LEGEND =
  "Each shade is a land, a part that plays on its own. ∗n is its nimber: it acts like a Nim heap of n. The player to " +
  "move loses when the nimbers add up to 0 in binary without carrying.";
const MISERE_LEGEND = "Each shade is a land, a part that plays on its own. Nimbers do not decide misère play.";

/** @type {Record<Winner, Winner>} */
const SWAPPED = { first: "second", second: "first", draw: "draw", unknown: "unknown" };

/** In each method, `move` is the index of a move in the game, from 0. */
export class Analysis {
  /** @type {Map<string, Judgement>} Keyed by a move's index and the positions around it, which undoing keeps. */
  #judgements = new Map();
  /** @type {Judgement[] | null} The judgements of an ambiguous record, over all its readings. */
  #review = null;
  #game;

  /** @param {BoardGame} game */
  constructor(game) {
    this.#game = game;
  }

  /**
   * Who wins after a move and whether it was a mistake, in words.
   * @param {number} move
   */
  verdict(move) {
    const judgement = this.#judgement(move);
    if (!judgement) return "Not judged yet";
    if (judgement.winner === "ambiguous") return "Ambiguous: the readings disagree";
    if (judgement.winner === "unknown") return "Not settled in time";
    const verdict = this.#game.seats.verdict(0, judgement.winner, "winsInList");
    return judgement.mistake ? `✗ Mistake. ${verdict}` : verdict;
  }

  /**
   * Has the server judge every move. The last comes first, since it is the easiest.
   * @param {AbortSignal} signal
   * @param {(movesLeft: number) => void} onProgress Called before each move that is to be judged.
   */
  async judgeAll(signal, onProgress) {
    for (let move = this.#game.turns.length - 1; move >= 0; move -= 1) {
      if (this.#judgement(move)) continue;
      onProgress(move + 1);
      await this.#judge(move, signal);
    }
  }

  /**
   * Dots a winning move of the present position, and says what the move that was made there is worth beside it.
   * @param {Canvas} canvas
   * @param {AbortSignal} signal
   * @returns {Promise<{ text: string, betterStep?: string }>}
   */
  async compareWithBest(canvas, signal) {
    const move = this.#game.at;
    const best = await this.#suggestion(signal);
    const { mistake } = this.#judgement(move) ?? (await this.#judge(move, signal));
    if (best.winner === "unknown") return { text: "Who wins here was not settled in time." };
    if (this.#isAmbiguous(move) && mistake === null) {
      if (best.winner === "first") canvas.annotate([], best.curve);
      const winning = best.winner === "first" ? best.words : "no move";
      return { text: `The readings disagree on move ${move + 1}. In this one, ${winning} wins.` };
    }
    if (best.winner === "second") return { text: `Nothing was better than move ${move + 1}: every move loses here.` };
    if (mistake === false) return { text: `Move ${move + 1} wins. Others may win too, but none is better.` };
    canvas.annotate([], best.curve);
    return { text: `The dashed line wins at move ${move + 1}: ${best.words}.`, betterStep: best.step };
  }

  /**
   * Shades the lands and sketches a winning move, and then says what they show.
   * @param {Canvas} canvas
   * @param {AbortSignal} signal
   */
  async annotate(canvas, signal) {
    const board = this.#game.boardRequest();
    /** @type {{ lands: Land[] }} */
    const { lands } = await ask("board/lands", { board }, signal);
    for (const [index, land] of lands.entries()) land.text = board.misere ? `land ${index + 1}` : "∗…";
    canvas.annotate(lands, null);

    const best = await this.#suggestion(signal);
    const winningLine = best.winner === "first" ? best.curve : null;
    canvas.annotate(lands, winningLine);

    if (!board.misere) {
      const smallestFirst = [...lands].sort((a, b) => a.position.length - b.position.length);
      for (const land of smallestFirst) {
        /** @type {Solution} */
        const solution = await ask("solve", { position: land.position, nimber: true }, signal);
        land.text = `∗${solution.nimber ?? "?"}`;
        canvas.annotate(lands, winningLine);
      }
    }

    const verdict = this.#game.seats.verdict(this.#game.at, best.winner);
    const reading = this.#game.record?.isAmbiguous ? " in this reading" : "";
    const outcome =
      best.winner === "unknown" ? "Who wins was not settled in time" : `${verdict} with best play${reading}`;
    const means = winningLine ? `, by the dashed line: ${best.words}` : "";
    return `${outcome}${means}. ${board.misere ? MISERE_LEGEND : NORMAL_LEGEND}`;
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<Suggestion>}
   */
  #suggestion(signal) {
    return ask("board/reply", { board: this.#game.boardRequest() }, signal);
  }

  /**
   * @param {number} move
   * @param {AbortSignal} signal
   * @returns {Promise<Judgement>}
   */
  async #judge(move, signal) {
    const game = this.#game;
    if (this.#isAmbiguous(move)) {
      const { moves } = await ask("board/review", { record: game.record?.text }, signal);
      this.#review = moves;
      return moves[move];
    }
    const key = this.#key(move);
    const request = { before: game.position(move), after: game.position(move + 1), misere: game.settings.misere };
    /** @type {{ winner: Winner, mistake: boolean | null }} */
    const { winner, mistake } = await ask("judge", request, signal);
    const isOpenerToMove = move % 2 === 1;
    const judgement = { winner: isOpenerToMove ? winner : SWAPPED[winner], mistake };
    this.#judgements.set(key, judgement);
    return judgement;
  }

  /**
   * Whether a move is one of a record that has several readings.
   * @param {number} move
   */
  #isAmbiguous(move) {
    return Boolean(this.#game.record?.isAmbiguous) && move < this.#game.realCount;
  }

  /** @param {number} move */
  #key(move) {
    return JSON.stringify([move, this.#game.position(move), this.#game.position(move + 1)]);
  }

  /** @param {number} move */
  #judgement(move) {
    return this.#isAmbiguous(move) ? this.#review?.[move] : this.#judgements.get(this.#key(move));
  }
}
