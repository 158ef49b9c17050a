// How long the finished games of Brussels Sprouts were, for a class to find the pattern in.

import { ask, causeOf, Task } from "../api.js";
import { button, card, counted, fill, html, sentence, table } from "../dom.js";
import { sectionOf } from "../explanation.js";
import { recall, remember } from "../memory.js";

/** @import { BoardGame } from "./game.js" */

/** @typedef {Record<string, Record<string, number>>} Counts Games by crosses, and then by length. */

const INVITATION = "Each finished game is counted here. Try several numbers of crosses, and look for a pattern.";

/** @returns {Counts} */
function savedCounts() {
  return recall("localStorage", "tally") ?? {};
}

export class Tally {
  #counts = html("div");
  #secret = html("div");
  #clearButton = button("Clear", () => this.#clearOrRestore());
  /** @type {Counts | null} The counts that were cleared, until a game is counted again. */
  #cleared = null;
  #task = new Task((error) => fill(this.#secret, sentence(causeOf(error))));

  /** @param {BoardGame} game */
  constructor(game) {
    const reveal = button("Show the secret", () => this.#task.start((signal) => this.#explain(game, signal)));
    const buttons = html("div", { class: "buttons" }, reveal, this.#clearButton);
    this.element = card("How long is a game?", this.#counts, buttons, this.#secret);
    this.#saveAndShow(savedCounts());
  }

  /**
   * Counts a finished game.
   * @param {string} crosses
   * @param {number} length
   */
  add(crosses, length) {
    const counts = savedCounts();
    counts[crosses] ??= {};
    counts[crosses][length] ??= 0;
    counts[crosses][length] += 1;
    this.#cleared = null;
    this.#saveAndShow(counts);
  }

  #clearOrRestore() {
    const restored = this.#cleared;
    this.#cleared = restored ? null : savedCounts();
    this.#saveAndShow(restored ?? {});
  }

  /**
   * @param {BoardGame} game
   * @param {AbortSignal} signal
   */
  async #explain(game, signal) {
    const { sections } = await ask("explain", { position: game.position(0), misere: game.settings.misere }, signal);
    fill(this.#secret, ...sections.map(sectionOf));
  }

  /** @param {Counts} counts */
  #saveAndShow(counts) {
    remember("localStorage", "tally", counts);
    this.#clearButton.textContent = this.#cleared ? "Bring it back" : "Clear";
    const rows = [];
    for (const [crosses, lengths] of Object.entries(counts)) {
      for (const [length, games] of Object.entries(lengths)) rows.push([crosses, length, counted(games, "game")]);
    }
    fill(this.#counts, html("p", {}, INVITATION));
    if (rows.length > 0) this.#counts.append(table(["crosses", "moves", "seen in"], rows, "Tally"));
  }
}
