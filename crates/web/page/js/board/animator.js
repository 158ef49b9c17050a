// Lets the board catch up with the game. The game never waits for it, and any input may cut it short.

/** @import { Canvas } from "./canvas.js" */
/** @import { View } from "./game.js" */

export class Animator {
  #controller = new AbortController();
  /** Settles when all that is queued has been shown, or has been cut short. */
  #queue = Promise.resolve();
  /** @type {View | null} The board at the end of the queue, while there is one. */
  #goal = null;
  #canvas;

  /** @param {Canvas} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
  }

  /**
   * Queues an animation.
   * @param {View} goal The board that it ends with.
   * @param {(signal: AbortSignal) => Promise<void>} animation
   */
  add(goal, animation) {
    const { signal } = this.#controller;
    this.#setGoal(goal);
    this.#queue = this.#queue.then(async () => {
      try {
        signal.throwIfAborted();
        await animation(signal);
        if (this.#goal === goal) this.#setGoal(null);
      } catch {
        // An animation that lacks the server is skipped.
        if (!signal.aborted) this.skip();
      }
    });
  }

  /** Shows the end of the queue at once. */
  skip() {
    if (this.#goal) this.show(this.#goal);
  }

  /**
   * Shows a board at once, in place of all that is queued.
   * @param {View} view
   */
  show(view) {
    this.stop();
    this.#canvas.show(view);
  }

  stop() {
    this.#controller.abort();
    this.#controller = new AbortController();
    this.#setGoal(null);
  }

  /**
   * Waits until the board is at rest.
   * @param {AbortSignal} signal
   */
  async rest(signal) {
    await this.#queue;
    signal.throwIfAborted();
  }

  /** @param {View | null} goal */
  #setGoal(goal) {
    this.#goal = goal;
    this.#canvas.element.classList.toggle("moving", goal !== null);
  }
}
