// How long the finished games of Brussels Sprouts were, for a class to find the pattern in.

import { ask, causeOf, Task } from "../api.js";
import { button, card, counted, fill, html, sentence, table } from "../dom.js";
import { sectionOf } from "../explanation.js";
import { recall, remember } from "../memory.js";

/** @typedef {Record<string, Record<string, number>>} Counts Games by crosses, and then by length. */

export class Tally {
  #counts = html("div");
  #answer = html("div");
  #task = new Task((error) => fill(this.#answer, sentence(causeOf(error))));

  /** @param {{ start: string, misere: boolean }} settings */
  constructor({ start, misere }) {
    const explain = async (/** @type {AbortSignal} */ signal) => {
      const { sections } = await ask("explain", { position: `brussels ${start}`, misere }, signal);
      fill(this.#answer, ...sections.map(sectionOf));
    };
    const buttons = [button("Show the secret", () => this.#task.start(explain)), button("Clear", () => this.#show({}))];
    this.element = card(
      "How long is a game?",
      this.#counts,
      html("div", { class: "buttons" }, ...buttons),
      this.#answer,
    );
    this.#show(recall("localStorage", "tally") ?? {});
  }

  /**
   * @param {string} crosses
   * @param {number} length
   */
  add(crosses, length) {
    /** @type {Counts} */
    const counts = recall("localStorage", "tally") ?? {};
    counts[crosses] = { ...counts[crosses], [length]: (counts[crosses]?.[length] ?? 0) + 1 };
    this.#show(counts);
  }

  /** @param {Counts} counts */
  #show(counts) {
    remember("localStorage", "tally", counts);
    const rows = Object.entries(counts).flatMap(([crosses, lengths]) =>
      Object.entries(lengths).map(([length, games]) => [crosses, length, counted(games, "game")]),
    );
    const invitation = "Each finished game is counted here. Try several numbers of crosses, and look for a pattern.";
    fill(
      this.#counts,
      html("p", {}, invitation),
      rows.length > 0 && table(["crosses", "moves", "seen in"], rows, "Tally"),
    );
  }
}
