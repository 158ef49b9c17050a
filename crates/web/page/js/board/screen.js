// The screen for Sprouts and Brussels Sprouts, and the course of a game on it.

import { ask, causeOf, Refusal, Task } from "../api.js";
import { button, card, counted, html, range, sentence } from "../dom.js";
import { follow } from "../link.js";
import { MoveList } from "../moves.js";
import { choice, setupCard } from "../setup.js";
import { Status } from "../status.js";
import { Analysis } from "./analysis.js";
import { Camera } from "./camera.js";
import { Canvas } from "./canvas.js";
import { BoardGame } from "./game.js";
import { BOARD_GAMES } from "./kinds.js";
import { Pen } from "./pen.js";
import { Picker } from "./picker.js";
import { sharingCard, takePasted } from "./sharing.js";
import { Tally } from "./tally.js";

/** @import { Winner } from "../api.js" */
/** @import { Link } from "../link.js" */
/** @import { Attempt } from "./game.js" */

export class BoardScreen {
  #status = new Status();
  #findings = html("p", { class: "findings", "aria-live": "polite" });
  #analyse = button("Analyse", () => this.#toggleAnalysis(), { "aria-pressed": "false" });
  /** Whatever changes the board. */
  #course = new Task((error) => this.#status.fail(error, "This game cannot be shown", () => this.#open()));
  /** Whatever the engine does on the player's time. */
  #thinking = new Task((error) => this.#isAnalysing && (this.#findings.textContent = sentence(causeOf(error))));
  #isReady = false;
  #isAnalysing = false;
  #game;
  #canvas;
  #picker;
  #moves;
  #analysis;
  #tally;

  /**
   * @param {Link} link
   * @param {AbortSignal} closed
   */
  constructor(link, closed) {
    const [pasted, hasCrosses] = [takePasted(), link.settings.game === "brussels"];
    const game = (this.#game = new BoardGame(pasted ? { ...link, moves: [], at: 0 } : link));
    const canvas = (this.#canvas = new Canvas(game.seats, hasCrosses));
    const camera = new Camera(canvas.element);
    const play = (/** @type {string} */ step) => this.#attempt({ step });
    this.#picker = new Picker({ game, canvas, status: this.#status, play, prompt: () => this.#prompt() });
    this.#moves = new MoveList(game.seats, (at) => this.#act((signal) => this.#goTo(at, signal)), closed);
    this.#analysis = new Analysis(game);
    this.#tally = hasCrosses ? new Tally(link.settings) : null;
    this.#analyse.hidden = hasCrosses || game.seats.names.length > 2;
    new Pen(canvas, camera, {
      isReady: () => this.#isReady,
      tap: (spot) => this.#picker.tap(spot),
      stroke: (stroke, snap) => this.#attempt({ stroke, snap }),
    });
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#isReady && this.#picker.cancel(), {
      signal: closed,
    });
    closed.addEventListener("abort", () => this.#halt());
    this.parts = [this.#stage(camera), this.#side(closed)];
    if (pasted) this.#act((signal) => this.#watch(link.moves, pasted.isAmbiguous, signal));
    else this.#open();
  }

  /** @param {Camera} camera */
  #stage(camera) {
    const zoom = [
      button("−", () => camera.nudge(1 / 1.5), { "aria-label": "Zoom out", class: "apart" }),
      button("+", () => camera.nudge(1.5), { "aria-label": "Zoom in" }),
    ];
    const tools = html("div", { class: "buttons" }, this.#moves.undo, this.#moves.redo, this.#analyse, ...zoom);
    return html("div", { class: "stage square" }, this.#status.element, this.#canvas.element, tools);
  }

  /** @param {AbortSignal} closed */
  #side(closed) {
    const game = this.#game;
    const { things, most, rules } = BOARD_GAMES[game.settings.game];
    const sizes = Object.fromEntries(range(1, most + 1).map((size) => [size, String(size)]));
    const setup = setupCard(game.settings, {
      fields: [choice("start", things, sizes, game.settings.start)],
      endings: ["Last move wins", "Last move loses (misère)"],
      mostPeople: 4,
      isUntouched: () => range(0, game.steps.length).every((at) => game.seats.isEngine(at)),
    });
    const moves = card("Moves", html("p", { class: "rules" }, rules), this.#findings, this.#moves.list);
    return html("div", { class: "side" }, moves, setup, this.#tally?.element, sharingCard(game, closed));
  }

  #halt() {
    this.#isReady = false;
    [this.#course, this.#thinking].forEach((task) => task.stop());
    this.#picker.clear();
  }

  /** @param {(signal: AbortSignal) => Promise<unknown>} work */
  #act(work) {
    this.#halt();
    this.#status.element.dataset.state = "busy";
    this.#findings.textContent = "";
    this.#course.start(work);
  }

  #open() {
    this.#status.say("busy", "Drawing the board…");
    this.#act(async (signal) => {
      await this.#game.load(signal);
      await this.#showBoard(signal);
    });
  }

  /**
   * @param {number} at
   * @param {AbortSignal} signal
   */
  async #goTo(at, signal) {
    await this.#game.goTo(at, signal);
    await this.#showBoard(signal);
  }

  /** @param {AbortSignal} signal */
  async #showBoard(signal) {
    if (this.#game.view) this.#canvas.show(this.#game.view);
    await this.#goOn(signal);
  }

  /**
   * @param {string[]} steps
   * @param {boolean} isAmbiguous
   * @param {AbortSignal} signal
   */
  async #watch(steps, isAmbiguous, signal) {
    const [game, hash] = [this.#game, location.hash];
    const skip = () => {
      history.replaceState(null, "", hash);
      dispatchEvent(new HashChangeEvent("hashchange"));
    };
    this.#status.say("busy", "Drawing the record…", "", button("Skip to the end", skip));
    await game.load(signal);
    if (game.view) this.#canvas.show(game.view);
    for (const step of steps) await this.#play({ step }, null, signal);
    await this.#goOn(signal);
    if (isAmbiguous)
      this.#findings.textContent = "This record can be read in more than one way. This is the likeliest.";
  }

  /** @param {Attempt} attempt */
  #attempt(attempt) {
    this.#act(async (signal) => {
      try {
        await this.#play(attempt, null, signal);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.#canvas.sketch("stroke" in attempt ? attempt.stroke : null, "refused");
        if (error.at) this.#canvas.markFault(error.at);
        this.#status.say("refused", "Not a move", sentence(error.message));
        return this.#wait();
      }
      await this.#goOn(signal);
    });
  }

  /**
   * @param {Attempt} attempt
   * @param {Winner | null} mark
   * @param {AbortSignal} signal
   */
  async #play(attempt, mark, signal) {
    const view = await this.#game.play(attempt, mark, signal);
    if (view.over) this.#tally?.add(this.#game.settings.start, this.#game.at);
    this.#list();
    await this.#canvas.showMove(view, "step" in attempt, signal);
  }

  /**
   * Lets the engine move if it is its turn, and then waits for a person.
   * @param {AbortSignal} signal
   */
  async #goOn(signal, replacesUndone = false) {
    const game = this.#game;
    this.#list();
    if (!game.view?.over && game.seats.isEngine(game.at) && (game.at === game.steps.length || replacesUndone)) {
      this.#status.say("busy", "The engine is thinking…");
      const { misere, strength } = game.settings;
      const { step, winner } = await ask("board/reply", { board: game.posed(), misere, strength }, signal);
      await this.#play({ step }, winner, signal);
    }
    this.#prompt();
    this.#wait();
  }

  #prompt() {
    const { seats, at, view, settings } = this.#game;
    if (view?.over) {
      const hasLost = seats.hasEngine && seats.isEngine(at - 1) !== settings.misere;
      const retry = () => this.#act((signal) => this.#retry(signal));
      this.#status.say(
        "over",
        settings.misere && seats.names.length > 2
          ? seats.does(at - 1, "lose")
          : seats.does(at - Number(!settings.misere), "win"),
        `No line is left after ${counted(at, "move")}.`,
        hasLost && !this.#tally && button("Retry your mistake", retry),
        button("Play again", () => follow({ settings, moves: [], at: 0 }), { class: "primary" }),
      );
    } else if (seats.isEngine(at)) {
      const resume = () => this.#act((signal) => this.#goOn(signal, true));
      this.#status.say("ready", seats.turn(at), "You are looking back.", button("Play on from here", resume));
    } else {
      this.#status.say("ready", seats.turn(at), BOARD_GAMES[settings.game].prompt);
    }
  }

  /** Takes strokes, and uses the time until one comes. */
  #wait() {
    const { seats, at, view, settings } = this.#game;
    this.#isReady = !view?.over && !seats.isEngine(at);
    this.#thinking.start(async (signal) => {
      if (this.#isAnalysing) {
        if (!view?.over) this.#findings.textContent = await this.#analysis.annotate(this.#canvas, signal);
        await this.#analysis.settleAll(() => this.#list(), signal);
      }
      if (this.#isReady && seats.hasEngine && settings.strength > 1 && !this.#tally) {
        await ask("solve", { position: view?.position, misere: settings.misere, all_moves: true }, signal);
      }
    });
  }

  /** @param {AbortSignal} signal */
  async #retry(signal) {
    this.#status.say("busy", "Looking for your mistake…");
    await this.#analysis.settleAll(() => {}, signal);
    const [{ at, isSure }, { settings, seats }] = [this.#analysis.firstMistake(), this.#game];
    if (at !== undefined) {
      await this.#goTo(at, signal);
      return this.#status.say("ready", seats.turn(at), `You could have won at move ${at + 1}. Try another line.`);
    }
    const players = settings.players === "first" ? "second" : "first";
    const swap = button("Swap sides", () => follow({ settings: { ...settings, players }, moves: [], at: 0 }));
    if (isSure) this.#status.say("over", "You made no mistake", "Your side was lost all along.", swap);
    else this.#status.say("over", "No mistake was found", "The opening could not be settled in time.", swap);
  }

  #toggleAnalysis() {
    this.#isAnalysing = !this.#isAnalysing;
    this.#analyse.ariaPressed = String(this.#isAnalysing);
    this.#findings.textContent = "";
    this.#canvas.annotate([], null);
    this.#list();
    if (this.#game.view && (this.#isReady || this.#status.element.dataset.state !== "busy")) this.#wait();
  }

  #list() {
    const { turns, marks, at } = this.#game;
    const verdict = (/** @type {number} */ move) => (this.#isAnalysing ? this.#analysis.verdict(move) : undefined);
    const mark = (/** @type {number} */ move) => (this.#tally ? null : marks[move]);
    this.#moves.show(
      turns.map(({ written }, move) => ({ text: written, mark: mark(move), verdict: verdict(move) })),
      at,
    );
  }
}
