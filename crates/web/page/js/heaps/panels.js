// What sits beside the table of a heap game: the rules, the argument, values, the graph and a quiz.

import { ask, causeOf, Task } from "../api.js";
import { button, fill, html, range, scroller, sentence, table } from "../dom.js";
import { sectionOf } from "../explanation.js";
import { quiz } from "./quiz.js";
import { partsOf } from "./scene.js";

/** @import { Child } from "../dom.js" */
/** @import { Section } from "../explanation.js" */
/** @import { HeapGame, State } from "./game.js" */

/** @typedef {(game: HeapGame, state: State, signal: AbortSignal) => Promise<Child[]>} Panel */

const [LEAST_HEAPS, MOST_HEAPS, MOST_GRID] = [12, 60, 20];
const PLOT_ENDS = [200, 10_000, 1_000_000];
const PLOTTED = ["subtraction", "octal", "grundy", "treblecross"];

/** @type {Panel} */
async function why(game, _, signal) {
  return (await ask("explain", game.subject(), signal)).sections.map(sectionOf);
}

/** @type {Panel} */
async function columns(game, _, signal) {
  /** @type {{ sections: Section[] }} */
  const { sections } = await ask("explain", game.subject(), signal);
  const found = sections.find(({ title }) => title === "Binary columns");
  return [
    found
      ? sectionOf({ ...found, blocks: found.blocks.slice(0, 2) })
      : html("p", {}, "This position needs no columns."),
  ];
}

/** @type {Panel} */
async function values({ settings: { misere } }, { game, start }, signal) {
  const largest = Math.max(LEAST_HEAPS, ...partsOf(start).heaps.map((heap) => Number(heap) || 0));
  const to = Math.min(largest, game === "wythoff" ? MOST_GRID : MOST_HEAPS);
  /** @type {{ values: any[], first: number, period: { preperiod: number, length: number } | null }} */
  const { values, first, period } = await ask("table", { game, misere, to }, signal);
  const value = (/** @type {number | string} */ found) =>
    found === 0 || found === "second"
      ? html("mark", {}, found ? "loses" : "0")
      : String(found).replace("first", "wins");
  const rows = values.map((row, at) => [html("b", {}, String(first + at)), ...[row].flat().map(value)]);
  const [note, header] = game.startsWith("even-wins")
    ? [
        "How the mover fares, by what the mover and the other player hold.",
        ["pile", "even, even", "even, odd", "odd, even", "odd, odd"],
      ]
    : game === "wythoff"
      ? ["The value of each pair of heaps. The mover loses at 0.", ["heaps", ...range(0, values.length).map(String)]]
      : ["The value of one alone. The mover loses at 0.", [game === "coins" ? "square" : "heap", "value"]];
  const repeats = period ? ` From ${period.preperiod} on it repeats every ${period.length}, for ever (proved).` : "";
  return [html("p", {}, note + repeats), table(header, rows, "Values")];
}

/**
 * @param {string} title
 * @param {string} alt
 * @param {string} svg
 */
function picture(title, alt, svg) {
  const enlarge = () => image.classList.toggle("whole");
  const image = html("img", {
    class: "graph",
    alt,
    src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
    click: enlarge,
  });
  return [scroller(title, image), button("Larger or smaller", enlarge)];
}

/** @type {Panel} */
async function graph(game, _, signal) {
  const alt = "The graph of all positions that can follow, with the losing ones and the winning moves marked";
  return picture("The graph", alt, (await ask("graph", game.subject(), signal)).svg);
}

/** @type {Panel} */
async function plot({ kind, settings: { misere } }, { game }, signal) {
  // Misère values of heaps that break are searched one by one.
  const ends = misere && kind.game !== "subtraction" ? [20] : PLOT_ENDS;
  const shown = html("div", { class: "prose" });
  const task = new Task((error) => fill(shown, html("p", {}, sentence(causeOf(error)))));
  const draw = async (/** @type {number} */ to, /** @type {AbortSignal} */ signal) => {
    tabs.forEach((tab, at) => (tab.ariaPressed = String(ends[at] === to)));
    fill(shown, html("p", {}, "Computing…"));
    const { svg, reason } = await ask("plot", { game, misere, to }, signal);
    const note = reason ? [html("p", {}, sentence(`cut short: ${reason}`))] : [];
    fill(shown, ...picture("The plot", "The value of each heap, against its size", svg), ...note);
  };
  const tabs = ends.map((to) => button(to.toLocaleString("en"), () => task.start((signal) => draw(to, signal))));
  signal.addEventListener("abort", () => task.stop());
  await draw(ends[0], signal);
  return [html("div", { class: "tabs", role: "group", "aria-label": "The last heap" }, ...tabs), shown];
}

export class Panels {
  #body = html("div", { class: "panel" });
  #task = new Task((error) => fill(this.#body, html("p", {}, sentence(causeOf(error)))));
  /** @type {HTMLElement | undefined} Kept, so that the marks outlast a move. */
  #quiz;
  #open = "Rules";
  /** @type {Record<string, Panel>} */
  #panels = {
    Rules: async ({ kind }) => [html("p", {}, kind.rules)],
    Columns: columns,
    Why: why,
    Table: values,
    Plot: plot,
    Graph: graph,
    Quiz: async ({ settings }, state) => [(this.#quiz ??= quiz(state, settings.misere))],
  };
  #game;
  #tabs;

  /** @param {HeapGame} game */
  constructor(game) {
    this.#game = game;
    if (["even-wins", "wythoff"].includes(game.kind.game)) delete this.#panels.Columns;
    if (!PLOTTED.includes(game.kind.game)) delete this.#panels.Plot;
    this.#tabs = Object.keys(this.#panels).map((name) => button(name, () => this.show(name)));
    const tabs = html("div", { class: "tabs", role: "group", "aria-label": "Ways to learn" }, ...this.#tabs);
    this.element = html("section", { class: "card" }, tabs, this.#body);
    this.show();
  }

  /** Opens a panel, or brings the open one up to date. */
  show(name = this.#open) {
    const { state } = this.#game;
    this.#open = name;
    this.#tabs.forEach((tab) => (tab.ariaPressed = String(tab.textContent === name)));
    if (state)
      this.#task.start(async (signal) => fill(this.#body, ...(await this.#panels[name](this.#game, state, signal))));
  }

  stop() {
    this.#task.stop();
  }
}
