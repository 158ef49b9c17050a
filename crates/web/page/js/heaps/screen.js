// The screen for a heap game, and the course of a game on it.

import { ask, Refusal, Task } from "../api.js";
import { Arrows } from "../arrows.js";
import { copyButton } from "../copy.js";
import { button, card, fill, html, range, sentence } from "../dom.js";
import { follow } from "../link.js";
import { MoveList } from "../moves.js";
import { entry, setupCard } from "../setup.js";
import { Status } from "../status.js";
import { HeapGame } from "./game.js";
import { Hints } from "./hints.js";
import { Panels } from "./panels.js";

/** @import { Link } from "../link.js" */

/** How long a person's move stays in sight before the engine's. */
const PAUSE_MS = 600;

export class HeapScreen {
  #status = new Status();
  #table = html("div", { class: "table" });
  #arrows = new Arrows(this.#table);
  #typed = html("input", { "aria-label": "Type a move", placeholder: "or type a move", autocomplete: "off" });
  #course = new Task((error) =>
    this.#status.fail(error, "This game cannot be set up", () => this.#goTo(this.#game.at)),
  );
  #isReady = false;
  #game;
  #moves;
  #hints;
  #panels;

  /**
   * @param {Link} link
   * @param {AbortSignal} closed
   */
  constructor(link, closed) {
    const game = (this.#game = new HeapGame(link));
    if (game.seats.names.length > 2) throw new Refusal("this game is for two players", undefined);
    this.#moves = new MoveList(game.seats, (at) => this.#goTo(at), closed);
    this.#hints = new Hints(game, () => this.#draw());
    this.#panels = new Panels(game);
    closed.addEventListener("abort", () => [this.#course, this.#panels].forEach((work) => work.stop()));
    this.parts = [this.#stage(), this.#side()];
    this.#goTo(link.at);
  }

  #stage() {
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (this.#isReady && this.#typed.value.trim()) this.#attempt(this.#typed.value);
    };
    const typing = html("form", { class: "apart", submit }, this.#typed);
    const tools = html("div", { class: "buttons" }, this.#moves.undo, this.#moves.redo, this.#hints.button, typing);
    return html("div", { class: "stage" }, this.#status.element, this.#table, tools, this.#hints.list);
  }

  #side() {
    const game = this.#game;
    const { settings, kind } = game;
    const setup = setupCard(settings, {
      fields: [
        entry("start", kind.startLabel, settings.start),
        ...(kind.set ? [entry("set", kind.setLabel ?? "A move takes", settings.set)] : []),
      ],
      endings: kind.endings ?? ["Last move wins", "Last move loses (misère)"],
      mostPeople: 2,
      isUntouched: () => range(0, game.moves.length).every((at) => game.seats.isEngine(at)),
    });
    const moves = card(
      "Moves",
      this.#moves.list,
      copyButton("Copy link", () => location.href),
    );
    return html("div", { class: "side" }, this.#panels.element, setup, moves);
  }

  /** @param {(signal: AbortSignal) => Promise<unknown>} work */
  #act(work) {
    this.#isReady = false;
    this.#status.element.dataset.state = "busy";
    this.#course.start(work);
  }

  /** @param {number} at */
  #goTo(at) {
    this.#act(async (signal) => {
      await this.#game.goTo(at, signal);
      await this.#goOn(signal);
    });
  }

  /** @param {string} move */
  #attempt(move) {
    this.#act(async (signal) => {
      try {
        await this.#game.play(move, null, signal);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.#isReady = true;
        return this.#status.say("refused", "Not a move", sentence(error.message));
      }
      this.#typed.value = "";
      await this.#goOn(signal);
    });
  }

  /**
   * Lets the engine move if it is its turn, and then waits for a person.
   * @param {AbortSignal} signal
   */
  async #goOn(signal, replacesUndone = false) {
    const game = this.#game;
    if (!game.state?.result && game.seats.isEngine(game.at) && (game.at === game.moves.length || replacesUndone)) {
      this.#show();
      this.#status.say("busy", "The engine is thinking…");
      const isHurried = matchMedia("(prefers-reduced-motion: reduce)").matches;
      const pause = new Promise((done) => setTimeout(done, isHurried ? 0 : PAUSE_MS));
      const { move, winner } = await ask("choose", { ...game.subject(), strength: game.settings.strength }, signal);
      await pause;
      await game.play(move, winner, signal);
    }
    this.#isReady = !game.state?.result && !game.seats.isEngine(game.at);
    this.#show();
    this.#prompt();
  }

  #prompt() {
    const { seats, at, state, settings, kind, moves } = this.#game;
    const last = seats.isEngine(at - 1) && at > 0 ? `The engine’s move: ${moves[at - 1]}.` : "";
    if (state?.result) {
      const again = button("Play again", () => follow({ settings, moves: [], at: 0 }), { class: "primary" });
      this.#status.say("over", seats.verdict(0, state.result), `${last} No move is left.`, again);
    } else if (seats.isEngine(at)) {
      const resume = () => this.#act((signal) => this.#goOn(signal, true));
      this.#status.say("ready", seats.turn(at), "You are looking back.", button("Play on from here", resume));
    } else {
      this.#status.say("ready", seats.turn(at), last || kind.prompt);
    }
  }

  #show() {
    const { moves, marks, at, state } = this.#game;
    this.#typed.title = sentence(state?.help ?? "");
    this.#hints.reset(this.#isReady);
    this.#moves.show(
      moves.map((text, move) => ({ text, mark: marks[move] })),
      at,
    );
    this.#panels.show();
    this.#draw();
  }

  #draw() {
    const { state, seats, at, kind } = this.#game;
    if (!state) return;
    const scene = {
      position: state.position,
      before: state.history[at - 2]?.to ?? state.start,
      options: state.options,
      hint: this.#hints.shown,
      names: [seats.name(at), seats.name(at + 1)],
      seat: seats.seat(at),
      play: this.#isReady ? (/** @type {string} */ move) => this.#isReady && this.#attempt(move) : null,
    };
    this.#arrows.renew(() => fill(this.#table, ...kind.draw(scene)));
  }
}
