// Uses the time in which a person thinks: for the analysis if that is on, and to warm the engine's tables.

import { ask, causeOf, Task } from "../api.js";
import { button, counted, html, range, sentence } from "../dom.js";
import { describeMistake, findMistake, LOOKING } from "../mistake.js";
import { Analysis } from "./analysis.js";

/** @import { Animator } from "./animator.js" */
/** @import { Canvas } from "./canvas.js" */
/** @import { BoardGame } from "./game.js" */

/** The strength at which the engine never searches. */
const BEGINNER = 1;

export class Coach {
  #findings = html("p", { class: "findings" });
  #progress = html("p", { class: "working" });
  element = html("div", { class: "analysis", "aria-live": "polite" }, this.#findings, this.#progress);
  button = button("Analyse", () => this.#toggleAnalysis(), { "aria-pressed": "false" });
  #task = new Task((error) => {
    this.#progress.textContent = "";
    if (this.#isAnalysing) this.#findings.textContent = sentence(causeOf(error));
  });
  #isAnalysing = false;
  /** Whether the game is waiting for a person. */
  #isStarted = false;
  #analysis;
  #game;
  #canvas;
  #animator;
  #listMoves;

  /**
   * @param {BoardGame} game
   * @param {Canvas} canvas
   * @param {Animator} animator
   * @param {() => void} listMoves Shows the moves again, with their verdicts.
   */
  constructor(game, canvas, animator, listMoves) {
    this.#game = game;
    this.#canvas = canvas;
    this.#animator = animator;
    this.#listMoves = listMoves;
    this.#analysis = new Analysis(game);
    this.button.hidden = !game.canBeJudged;
  }

  /** @param {number} move Its index. */
  verdict(move) {
    return this.#isAnalysing ? this.#analysis.verdict(move) : undefined;
  }

  /** Works on the present position. */
  start() {
    const { seats, view, settings, kind, awaitsEngine } = this.#game;
    this.#isStarted = true;
    this.#task.start(async (signal) => {
      if (this.#isAnalysing) await this.#analyse(signal);
      const engineWillSearch = seats.hasEngine && settings.strength > BEGINNER && kind.has_choices;
      if (engineWillSearch && !view?.over && !awaitsEngine) {
        // The answer is not used. Finding it fills the engine's tables with its replies to every move.
        await ask("solve", { position: view?.position, misere: settings.misere, all_moves: true }, signal);
      }
    });
  }

  stop() {
    this.#isStarted = false;
    this.#task.stop();
    this.#findings.textContent = "";
    this.#progress.textContent = "";
  }

  /**
   * Finds the move that threw a finished game away.
   * @param {(text: string) => void} sayMeanwhile
   * @param {AbortSignal} signal
   */
  async explainLoss(sayMeanwhile, signal) {
    const game = this.#game;
    sayMeanwhile(LOOKING);
    const positions = range(0, game.at + 1).map((at) => game.position(at));
    const mistake = await findMistake(positions, game.settings.misere, signal);
    const moves = game.turns.map((turn) => turn.words);
    return { mistake, text: describeMistake(mistake, moves) };
  }

  /**
   * Shows a winning move of the present position, and says how the move that was made there compares.
   * @param {AbortSignal} signal
   */
  compareWithBest(signal) {
    return this.#analysis.compareWithBest(this.#canvas, signal);
  }

  /** @param {AbortSignal} signal */
  async #analyse(signal) {
    this.#progress.textContent = "Analysing this position…";
    await this.#animator.rest(signal);
    if (!this.#game.view?.over) this.#findings.textContent = await this.#analysis.annotate(this.#canvas, signal);
    await this.#analysis.judgeAll(signal, (movesLeft) => {
      this.#progress.textContent = `Judging the moves: ${counted(movesLeft, "move")} to go…`;
      this.#listMoves();
    });
    this.#progress.textContent = "";
    this.#listMoves();
  }

  #toggleAnalysis() {
    const wasStarted = this.#isStarted;
    this.stop();
    this.#isAnalysing = !this.#isAnalysing;
    this.button.ariaPressed = String(this.#isAnalysing);
    this.#canvas.annotate([], null);
    this.#listMoves();
    if (wasStarted) this.start();
  }
}
