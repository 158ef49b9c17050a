// A move made by picking two spots and what to enclose, for which the server finds the line.

import { ask, causeOf, Task } from "../api.js";
import { button, sentence } from "../dom.js";

/** @import { Status } from "../status.js" */
/** @import { Canvas } from "./canvas.js" */
/** @import { BoardGame, Point } from "./game.js" */

/** @typedef {{ step: string, curve: Point[], splits: boolean }} Way */
/** @typedef {{ game: BoardGame, canvas: Canvas, status: Status, play: (step: string) => void, prompt: () => void }} Host */

export class Picker {
  /** @type {number[]} */
  #ends = [];
  /** @type {number[]} */
  #enclosed = [];
  #task = new Task((error) => this.#refuse(causeOf(error)));
  #host;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  clear() {
    this.#task.stop();
    [this.#ends, this.#enclosed] = [[], []];
    this.#host.canvas.select([], []);
  }

  cancel() {
    this.clear();
    this.#host.canvas.sketch(null);
    this.#host.prompt();
  }

  /** @param {number | null} spot */
  tap(spot) {
    const { game, canvas, status } = this.#host;
    if (spot === null || (this.#ends.length === 2 && this.#ends.includes(spot))) return this.cancel();
    if (this.#ends.length < 2 && !game.view?.lives[spot - 1]) return this.#refuse("that one has no lives left");
    if (this.#ends.length < 2) this.#ends.push(spot);
    else if (this.#enclosed.includes(spot)) this.#enclosed = this.#enclosed.filter((other) => other !== spot);
    else this.#enclosed.push(spot);
    canvas.select(this.#ends, this.#enclosed);
    canvas.sketch(null);
    if (this.#ends.length === 1) {
      const loop = Number(game.view?.lives[spot - 1]) > 1 ? "The same spot again makes a loop." : "";
      return status.say("ready", "Now pick the other end", loop, this.#cancelButton());
    }
    status.say("busy", "Finding a line…");
    this.#task.start(async (signal) => {
      /** @type {{ ways: Way[] }} */
      const { ways } = await ask(
        "board/ways",
        { board: game.posed(), ends: this.#ends, enclosed: this.#enclosed },
        signal,
      );
      if (!ways.length) this.#refuse("no line could be found; draw it by hand");
      else if (ways.length === 1 && !ways[0].splits) this.#host.play(ways[0].step);
      else this.#offer(ways, 0);
    });
  }

  /**
   * @param {Way[]} ways
   * @param {number} at
   */
  #offer(ways, at) {
    const { canvas, status, play } = this.#host;
    const { step, curve, splits } = ways[at];
    const other = () => {
      this.#offer(ways, (at + 1) % ways.length);
      document.getElementById("other-way")?.focus();
    };
    const draw = () => {
      canvas.element.querySelector(/** @type {"svg"} */ (".picked"))?.focus({ preventScroll: true });
      play(step);
    };
    canvas.sketch(curve, "ghost");
    status.say(
      "ready",
      "This line?",
      splits ? "Tap what it should enclose." : "",
      button("Draw it", draw, { class: "primary" }),
      ways.length > 1 && button(`Other way (${at + 1}/${ways.length})`, other, { id: "other-way" }),
      this.#cancelButton(),
    );
  }

  #cancelButton() {
    return button("Cancel", () => this.cancel());
  }

  /** @param {string} cause */
  #refuse(cause) {
    this.clear();
    this.#host.status.say("refused", "Not a move", sentence(cause));
  }
}
