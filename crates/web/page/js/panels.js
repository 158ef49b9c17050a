// The tabs beside a game, each of which opens one way to learn about it.

import { causeOf, Task } from "./api.js";
import { button, fill, html, sentence } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** @typedef {{ title: string, draw: (signal: AbortSignal) => Promise<Child[]> }} Panel */

/** @type {Map<string, string>} The title of the panel that each game had open last. */
const openTitles = new Map();

export class Panels {
  #body = html("div", { class: "panel" });
  #task = new Task((error) => this.#show([html("p", {}, sentence(causeOf(error)))]));
  #panels;
  #tabs;
  #game;

  /**
   * @param {string} game
   * @param {Panel[]} panels
   * @param {AbortSignal} closed
   */
  constructor(game, panels, closed) {
    this.#game = game;
    this.#panels = panels;
    this.#tabs = panels.map(({ title }) => button(title, () => this.#open(title)));
    const tabRow = html("div", { class: "tabs", role: "group", "aria-label": "Ways to learn" }, ...this.#tabs);
    this.element = html("section", { class: "card lesson" }, tabRow, this.#body);
    closed.addEventListener("abort", () => this.#task.stop());
  }

  /** Brings the open panel up to date. */
  refresh() {
    const open = this.#panels.find(({ title }) => title === openTitles.get(this.#game)) ?? this.#panels[0];
    for (const [index, tab] of this.#tabs.entries()) tab.ariaPressed = String(this.#panels[index] === open);
    this.#body.ariaBusy = "true";
    this.#task.start(async (signal) => this.#show(await open.draw(signal)));
  }

  /** @param {string} title */
  #open(title) {
    openTitles.set(this.#game, title);
    fill(this.#body);
    this.refresh();
  }

  /** @param {Child[]} content */
  #show(content) {
    this.#body.ariaBusy = null;
    fill(this.#body, ...content);
  }
}
