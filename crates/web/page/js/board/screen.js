// The screen for Sprouts and Brussels Sprouts, and the course of a game on it.
//
// The game changes as soon as the server has answered, and with it the link, the list and the status. The board follows
// in an animation, which any input cuts short.

import { follow, keptHere } from "../address.js";
import { Refusal, Task } from "../api.js";
import { button, card, counted, html, range, sentence } from "../dom.js";
import { noteMove } from "../echo.js";
import { MoveList } from "../moves.js";
import { ReadingNotes } from "../notes.js";
import { Panels } from "../panels.js";
import { choice, Setup } from "../setup.js";
import { Status } from "../status.js";
import { Animator } from "./animator.js";
import { Camera } from "./camera.js";
import { Canvas } from "./canvas.js";
import { Coach } from "./coach.js";
import { BoardGame } from "./game.js";
import { lessonPanels } from "./lesson.js";
import { Pen } from "./pen.js";
import { Picker } from "./picker.js";
import { recordButtons } from "./record.js";
import { sharingCard } from "./sharing.js";
import { Tally } from "./tally.js";

/** @import { Child } from "../dom.js" */
/** @import { Link } from "../link.js" */
/** @import { Attempt, Outcome, View } from "./game.js" */
/** @import { BoardKind } from "./kinds.js" */

/** The factor by which each of the two buttons zooms. */
const ZOOM_STEP = 1.5;
/** The most people who can take turns at the board. */
const MAX_PEOPLE = 4;

/**
 * The form with the settings of a game on the board.
 * @param {BoardGame} game
 */
function boardSetup(game) {
  /** @type {Record<string, string>} */
  const sizes = {};
  for (const size of range(1, game.kind.max_start + 1)) sizes[size] = String(size);
  return new Setup(game, {
    fields: [choice("start", game.kind.startLabel, sizes, game.settings.start)],
    endings: ["Last move wins", "Last move loses (misère)"],
    mostPeople: MAX_PEOPLE,
  });
}

export class BoardScreen {
  #status = new Status();
  #notes = new ReadingNotes();
  /** Runs whatever changes the game. */
  #course = new Task((error) => this.#status.fail(error, "This game cannot be shown", () => this.#open()));
  /** Whether a person may make a move now. */
  #isReady = false;
  #game;
  #canvas;
  #animator;
  #picker;
  #moves;
  #coach;
  #panels;
  #setup;
  #tally;

  /**
   * @param {Link} link
   * @param {BoardKind} kind
   * @param {AbortSignal} closed
   */
  constructor(link, kind, closed) {
    const game = new BoardGame(link, kind);
    const canvas = new Canvas(game.seats, kind.has_crosses);
    const camera = new Camera(canvas.element, (zoom) => canvas.setZoom(zoom));
    const status = this.#status;
    this.#game = game;
    this.#canvas = canvas;
    this.#animator = new Animator(canvas);
    this.#picker = new Picker({
      game,
      canvas,
      status,
      play: (step) => this.#attempt({ step }),
      prompt: () => this.#prompt(),
    });
    this.#moves = new MoveList(game.seats, (at) => this.#act((signal) => this.#goTo(at, signal)), closed);
    this.#coach = new Coach(game, canvas, this.#animator, () => this.#listMoves());
    this.#panels = new Panels(kind.game, lessonPanels(game), closed);
    this.#setup = boardSetup(game);
    // Where no move matters there is nothing to analyse, and the length of the game is what there is to find out.
    this.#tally = kind.has_choices ? null : new Tally(game);
    const stage = html("div", { class: "stage square" }, status.element, canvas.element, status.actions);
    this.parts = [stage, this.#side(camera, closed)];

    new Pen(canvas, camera, {
      interrupt: () => this.#animator.skip(),
      takesStrokes: () => this.#isReady || status.isBusy,
      tap: (spot, point) => this.#whenReady(() => this.#picker.tap(spot, point)),
      enter: (spot, point) => this.#whenReady(() => this.#picker.enter(spot, point)),
      stroke: (attempt, view) => this.#takeStroke(attempt, view),
    });
    addEventListener("keydown", (event) => this.#onKey(event), { signal: closed });
    closed.addEventListener("abort", () => {
      this.#halt();
      this.#animator.stop();
    });
    this.#open();
  }

  /**
   * @param {Camera} camera
   * @param {AbortSignal} closed
   */
  #side(camera, closed) {
    const game = this.#game;
    const ending = `Whoever draws the last line ${game.settings.misere ? "loses" : "wins"}.`;
    const rules = html("p", { class: "in-force" }, `${game.kind.rules} ${ending}`);
    const zoomOut = button("−", () => camera.zoom(1 / ZOOM_STEP), { "aria-label": "Zoom out", class: "apart" });
    const zoomIn = button("+", () => camera.zoom(ZOOM_STEP), { "aria-label": "Zoom in" });
    const tools = html(
      "div",
      { class: "buttons" },
      this.#moves.undo,
      this.#moves.redo,
      this.#coach.button,
      zoomOut,
      zoomIn,
    );
    const moves = card("Moves", this.#notes.element, this.#coach.element, this.#moves.element);
    const cards = [moves, this.#setup.element, this.#tally?.element, this.#panels.element];
    return html("div", { class: "side" }, tools, rules, ...cards, sharingCard(game, this.#setup, closed));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key === "Escape" && this.#isReady) this.#picker.cancel();
  }

  /** @param {() => void} input It is turned away, in words, while the game waits for the server. */
  #whenReady(input) {
    if (this.#isReady) {
      input();
    } else if (this.#status.isBusy) {
      this.#canvas.sketch(null);
      this.#status.remark("Wait a moment: it is not your turn yet.");
    }
  }

  /**
   * @param {Attempt} attempt
   * @param {View | null} view The board that was shown when the stroke began.
   */
  #takeStroke(attempt, view) {
    this.#whenReady(() => {
      if (view === this.#game.view) {
        this.#attempt(attempt);
      } else {
        this.#showRefusal(attempt, new Refusal("the board changed while you drew, so draw it again"));
      }
    });
  }

  /** Stops all that is under way. */
  #halt() {
    this.#isReady = false;
    this.#course.stop();
    this.#coach.stop();
    this.#picker.clear();
  }

  /**
   * Starts to change the game, in place of all that is under way.
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   */
  #act(work) {
    this.#halt();
    this.#status.wait();
    this.#course.start(work);
  }

  #open() {
    const { isPasted } = keptHere();
    this.#status.say("busy", "Drawing the board…");
    this.#act(async (signal) => {
      const view = await this.#game.load(signal);
      this.#notes.show(this.#game.notes);
      this.#animator.show(view);
      if (isPasted) await this.#replay(view, signal);
      await this.#goOn(signal);
    });
  }

  /**
   * Shows how the board came about, line by line.
   * @param {View} goal
   * @param {AbortSignal} signal
   */
  async #replay(goal, signal) {
    this.#listMoves();
    this.#status.say(
      "busy",
      "Drawing the record…",
      "",
      button("Skip to the end", () => this.#animator.skip()),
    );
    this.#animator.add(goal, async (skipped) => {
      for (const at of range(0, goal.history.length + 1)) {
        const view = at < goal.history.length ? await this.#game.viewAt(at, skipped) : goal;
        if (at > 0) await this.#canvas.traceLastLine(view, view.shape, skipped);
        this.#canvas.show(view);
      }
    });
    await this.#animator.rest(signal);
  }

  /**
   * @param {number} at
   * @param {AbortSignal} signal
   */
  async #goTo(at, signal) {
    this.#animator.show(await this.#game.goTo(at, signal));
    await this.#goOn(signal);
  }

  /**
   * Makes a person's move and lets the engine answer it, or shows why it is no move.
   * @param {Attempt} attempt
   */
  #attempt(attempt) {
    if (!this.#isReady) return;
    noteMove();
    this.#act(async (signal) => {
      const movesBefore = this.#game.at;
      try {
        await this.#play(attempt, signal);
      } catch (error) {
        const wasAccepted = this.#game.at > movesBefore;
        if (wasAccepted || !(error instanceof Refusal)) throw error;
        this.#isReady = true;
        this.#showRefusal(attempt, error);
        this.#coach.start();
        return;
      }
      await this.#waitForPerson(signal);
    });
  }

  /**
   * Makes a person's move, if one is given, and then the engine's, if it plays.
   * @param {Attempt | null} attempt
   * @param {AbortSignal} signal
   */
  async #play(attempt, signal) {
    const game = this.#game;
    const canvas = this.#canvas;
    let isHandDrawn = attempt !== null && "stroke" in attempt;
    this.#sayIfEngineThinks();
    for await (const view of game.play(attempt, signal)) {
      const needsTracing = !isHandDrawn;
      isHandDrawn = false;
      this.#animator.add(view, async (skipped) => {
        if (needsTracing) await canvas.traceLastLine(view, view.drawn, skipped);
        await canvas.relax(view, skipped);
      });
      if (view.over && this.#tally && game.countOnce()) this.#tally.add(game.settings.start, game.at);
      this.#listMoves();
      this.#sayIfEngineThinks();
    }
  }

  #sayIfEngineThinks() {
    if (this.#game.awaitsEngine) this.#status.say("busy", "The engine is thinking…");
  }

  /**
   * Lets the engine move if it is its turn, and then waits for a person.
   * @param {AbortSignal} signal
   * @param {boolean} replacesUndone Whether the engine also moves where that discards moves that were undone.
   */
  async #goOn(signal, replacesUndone = false) {
    const game = this.#game;
    const isAtLastMove = game.at === game.steps.length;
    this.#listMoves();
    if (game.awaitsEngine && (isAtLastMove || replacesUndone)) await this.#play(null, signal);
    await this.#waitForPerson(signal);
  }

  /**
   * @param {Attempt} attempt
   * @param {Refusal} refusal
   */
  #showRefusal(attempt, refusal) {
    this.#animator.skip();
    this.#canvas.sketch("stroke" in attempt ? attempt.stroke : null, "refused");
    if (refusal.at) this.#canvas.markFault(refusal.at);
    this.#status.say("refused", "Not a move", sentence(refusal.message), ...this.#recordButtons());
  }

  /** @param {AbortSignal} signal */
  async #waitForPerson(signal) {
    const { seats, at, view } = this.#game;
    this.#isReady = !view?.over && !seats.isEngine(at);
    this.#panels.refresh();
    this.#coach.start();
    if (view?.outcome) {
      await this.#animator.rest(signal);
      await this.#announce(view.outcome, signal);
    } else {
      this.#prompt();
    }
  }

  /**
   * Says what a person can do now, in a game that is not over.
   * @param {string} [betterStep] The move that is being shown in place of that of a record.
   */
  #prompt(betterStep) {
    const { seats, at, kind, turns, record, realCount } = this.#game;
    if (seats.isEngine(at)) {
      const resume = button("Play on from here", () => this.#act((signal) => this.#goOn(signal, true)));
      this.#status.say("ready", seats.turn(at), "You are looking back.", resume, ...this.#recordButtons());
      return;
    }
    const pastedCount = record ? realCount : 0;
    const tellsReply = at > pastedCount && seats.isEngine(at - 1) && kind.has_records;
    const detail = tellsReply ? `The engine drew ${turns[at - 1].words}.` : kind.prompt;
    this.#status.say("ready", seats.turn(at), detail, ...this.#recordButtons(betterStep));
  }

  /**
   * @param {string} [betterStep]
   * @returns {Child[]}
   */
  #recordButtons(betterStep) {
    const { record, at, seats, canBeJudged } = this.#game;
    const looksAtRecord = record !== null && at > 0 && canBeJudged && !seats.hasEngine;
    const better = looksAtRecord && button(`Judge move ${at}`, () => this.#showBetterMove(at - 1), { id: "better" });
    return [better, ...recordButtons(this.#game, betterStep)];
  }

  /**
   * Says who has won, and then which move of a person threw the game away.
   * @param {Outcome} outcome
   * @param {AbortSignal} signal
   */
  async #announce(outcome, signal) {
    const { seats, at, settings, canBeJudged, record } = this.#game;
    const headline = outcome.winner === null ? seats.players[outcome.loser].loses : seats.players[outcome.winner].wins;
    const again = button("Play again", () => this.#setup.startNewGame(), { class: "primary", id: "again" });
    const say = (/** @type {string} */ detail, /** @type {Child} */ action = null) =>
      this.#status.say("over", headline, detail, action, ...this.#recordButtons(), again);
    const hasPersonLost = outcome.loser !== null && !seats.players[outcome.loser].isEngine;
    if (!canBeJudged || !hasPersonLost || record?.isAmbiguous) {
      say(`No line is left after ${counted(at, "move")}.`);
      return;
    }
    const { mistake, text } = await this.#coach.explainLoss(say, signal);
    const swapped = { ...settings, players: settings.players === "first" ? "second" : "first" };
    const swap =
      seats.hasEngine && !record && button("Swap sides", () => follow({ settings: swapped, moves: [], at: 0 }));
    say(text, mistake ? button("Show the better move", () => this.#showBetterMove(mistake.index)) : swap);
  }

  /**
   * Goes back to before a move, and shows a winning move there.
   * @param {number} move
   */
  #showBetterMove(move) {
    this.#act(async (signal) => {
      await this.#goTo(move, signal);
      this.#status.remark("Looking for a better move…");
      const { text, betterStep } = await this.#coach.compareWithBest(signal);
      this.#prompt(betterStep);
      this.#status.remark(text);
    });
  }

  #listMoves() {
    const { turns, marks, at, kind } = this.#game;
    const lines = turns.map((turn, move) => ({
      text: turn.written,
      words: kind.has_records ? turn.words : undefined,
      mark: kind.has_choices ? marks[move] : null,
      verdict: this.#coach.verdict(move),
    }));
    this.#moves.show(lines, at);
  }
}
