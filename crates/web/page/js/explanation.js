// Renders the server's explanations.

import { html, table } from "./dom.js";

/** @typedef {{ type: "text", text: string } | { type: "table", header: string[], rows: string[][] }} Block */
/** @typedef {{ title: string, blocks: Block[] }} Section */

/** @param {Section} section */
export function sectionOf({ title, blocks }) {
  const render = (/** @type {Block} */ block) =>
    block.type === "text" ? html("p", {}, block.text) : table(block.header, block.rows, title);
  return html("div", { class: "prose" }, html("h3", {}, title), ...blocks.map(render));
}
