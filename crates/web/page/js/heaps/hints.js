// Hints, one step at a time: who wins, where to look, the move, and the reason.

import { ask, causeOf, Task } from "../api.js";
import { button, fill, html, sentence } from "../dom.js";
import { partsOf } from "./scene.js";

/** @import { Solution } from "../api.js" */
/** @import { Section } from "../explanation.js" */
/** @import { Scene } from "./scene.js" */
/** @import { HeapGame } from "./game.js" */

const STEPS = ["Hint: who wins?", "Where to look?", "Which move?", "Why?"];

/**
 * @param {HeapGame} game
 * @param {Solution} solution
 */
function whereToLook({ settings }, { position, moves: [best] }) {
  if (!best) return "No move helps against best play. Take little, and hope for a slip.";
  if (settings.game === "even-wins")
    return "Look at the pile that you would leave, and whether the other player holds an even count.";
  const [now, then] = [position, best.to].map((text) => partsOf(text).heaps);
  if (now.length === 1 && then.length > 1) return "Break it into parts that you would hate to be handed.";
  if (now.length === 1) return "Work back from the end: which heaps would you hate to be handed? Leave one of those.";
  if (then.length > now.length) return `Look at ${best.move.match(/(heap|strip) \d+/)?.[0]}.`;
  const changed = now.flatMap((heap, at) => (heap === then[at] ? [] : [at + 1]));
  return changed.length > 1
    ? "Look at both heaps."
    : `Look at ${settings.game === "coins" ? "coin" : "heap"} ${changed[0]}.`;
}

export class Hints {
  list = html("ol", { class: "hints", "aria-live": "polite" });
  button = button(STEPS[0], () => this.#task.start((signal) => this.#next(signal)));
  /** @type {Scene["hint"]} */
  shown = null;
  #task = new Task((error) => fill(this.list, html("li", {}, sentence(causeOf(error)))));
  #step = 0;
  #game;
  #redraw;

  /**
   * @param {HeapGame} game
   * @param {() => void} redraw
   */
  constructor(game, redraw) {
    this.#game = game;
    this.#redraw = redraw;
  }

  /** @param {boolean} areOffered */
  reset(areOffered) {
    this.#task.stop();
    [this.#step, this.shown, this.button.textContent, this.button.disabled] = [0, null, STEPS[0], !areOffered];
    fill(this.list);
  }

  /** @param {AbortSignal} signal */
  async #next(signal) {
    const game = this.#game;
    /** @type {Solution & { sections: Section[] }} */
    const found = await ask("explain", game.subject(), signal);
    if (found.winner === "unknown") return fill(this.list, html("li", {}, sentence(`unknown: ${found.reason}`)));
    const [best] = found.moves;
    const reason = found.sections.find(({ title }) => title === "This position")?.blocks ?? [];
    const texts = [
      `${game.seats.verdict(game.at, found.winner)} with best play.`,
      whereToLook(game, found),
      best ? sentence(best.move) : "There is no winning move.",
      reason.map((block) => (block.type === "text" ? block.text : "")).join(" ") || "See “Why” for the argument.",
    ];
    this.#step += 1;
    fill(this.list, ...texts.slice(0, this.#step).map((text) => html("li", {}, text)));
    this.shown = best && this.#step > 1 ? { ...best, isExact: this.#step > 2 } : null;
    this.button.textContent = STEPS[this.#step] ?? "No more hints";
    this.button.disabled = this.#step === STEPS.length;
    this.#redraw();
  }
}
