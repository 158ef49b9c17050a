// Renders the server's explanations.

import { html, svgSource, table } from "./dom.js";

/** @typedef {{ type: "text", text: string } | { type: "table", header: string[], rows: string[][] }} Block */
/** @typedef {{ block: number, row: number, column: number }} Cell */
/** @typedef {{ block: number, svg: string }} Figure */
/** @typedef {{ id: string, title: string, blocks: Block[], highlights?: Cell[], figures?: Figure[] }} Section */

/** @param {Section} section */
export function sectionOf({ title, blocks, highlights = [], figures = [] }) {
  const element = html("div", { class: "prose" }, html("h3", {}, title));
  for (const [index, block] of blocks.entries()) {
    if (block.type === "text") {
      element.append(html("p", {}, block.text));
    } else {
      const cells = highlights.filter((cell) => cell.block === index);
      element.append(table(block.header, block.rows, title, cells));
    }
    for (const figure of figures.filter((figure) => figure.block === index)) {
      element.append(html("img", { class: "figure", alt: `A picture for “${title}”`, src: svgSource(figure.svg) }));
    }
  }
  return element;
}
