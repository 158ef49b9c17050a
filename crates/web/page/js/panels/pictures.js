// The graph and the tree of a position, and the plot of a game's values.

import { ask, causeOf, Refusal, Task } from "../api.js";
import { button, fill, html, scroller, sentence, svgSource } from "../dom.js";

/** How much a picture is scaled at the least and at the most when it is opened large. */
const LARGE_SCALES = { min: 0.8, max: 2.5 };

const GRAPH = { title: "The graph: each position once", tree: false };
const TREE = { title: "The tree: each way to play", tree: true };

/**
 * Shows a picture over the whole page, until it is closed.
 * @param {string} title
 * @param {HTMLImageElement} small
 */
function openLarge(title, small) {
  const image = html("img", { alt: small.alt, src: small.src });
  const fittingWidth = (0.85 * innerHeight * small.naturalWidth) / small.naturalHeight;
  image.style.minWidth = `${LARGE_SCALES.min * small.naturalWidth}px`;
  image.style.maxWidth = `${Math.min(fittingWidth, LARGE_SCALES.max * small.naturalWidth)}px`;
  const close = button("Close", () => dialog.close(), { autofocus: true });
  const heading = html("div", { class: "heading" }, html("h3", {}, title), close);
  const dialog = html("dialog", { "aria-label": title, close: () => dialog.remove() }, heading, scroller(title, image));
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
}

/**
 * A picture that fits its box, and can be opened large.
 * @param {string} title
 * @param {string} svg
 */
function picture(title, svg) {
  const enlarge = () => openLarge(title, image);
  const image = html("img", { class: "graph", alt: title, src: svgSource(svg), click: enlarge });
  const heading = html("div", { class: "heading" }, html("h3", {}, title), button("Open large", enlarge));
  return html("figure", {}, heading, scroller(title, image));
}

/**
 * The merged graph beside the tree.
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal} signal
 */
export async function graphPanel(route, request, signal) {
  const figures = [];
  for (const { title, tree } of [GRAPH, TREE]) {
    try {
      const { svg } = await ask(route, { ...request, tree }, signal);
      figures.push(picture(title, svg));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      figures.push(html("figure", {}, html("h3", {}, title), html("p", {}, sentence(error.message))));
    }
  }
  return [html("div", { class: "figures" }, ...figures)];
}

/**
 * @param {{ game: string, misere: boolean }} request
 * @param {number[]} ends The last heaps up to which a plot is offered.
 * @param {AbortSignal} signal
 */
export async function plotPanel(request, ends, signal) {
  const shown = html("div", { class: "prose" });
  const task = new Task((error) => fill(shown, html("p", {}, sentence(causeOf(error)))));
  const tabs = ends.map((to) => button(to.toLocaleString("en"), () => task.start((stopped) => draw(to, stopped))));

  /**
   * @param {number} to
   * @param {AbortSignal} stopped
   */
  async function draw(to, stopped) {
    for (const [index, tab] of tabs.entries()) tab.ariaPressed = String(ends[index] === to);
    fill(shown, html("p", { class: "working" }, "Computing…"));
    const { svg, reason } = await ask("plot", { ...request, to }, stopped);
    const note = reason && html("p", {}, sentence(`cut short: ${reason}`));
    fill(shown, picture(`Heaps up to ${to.toLocaleString("en")}`, svg), note);
  }

  signal.addEventListener("abort", () => task.stop());
  await draw(ends[0], signal);
  return [html("div", { class: "tabs", role: "group", "aria-label": "The last heap" }, ...tabs), shown];
}
