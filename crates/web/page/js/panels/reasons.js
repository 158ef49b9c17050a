// The explanation of a position, whole or only its binary columns.

import { ask } from "../api.js";
import { html } from "../dom.js";
import { sectionOf } from "../explanation.js";

/** @import { Section } from "../explanation.js" */

/** The id of the section that adds values in binary. */
const COLUMNS_SECTION = "binary-columns";
/** That section opens with this many blocks, a paragraph and the columns, before it turns to the argument. */
const COLUMNS_BLOCKS = 2;

/**
 * @param {object} subject The position, as a request gives it.
 * @param {AbortSignal} signal
 * @returns {Promise<Section[]>}
 */
async function loadSections(subject, signal) {
  const { sections } = await ask("explain", subject, signal);
  return sections;
}

/**
 * @param {object} subject
 * @param {AbortSignal} signal
 */
export async function whyPanel(subject, signal) {
  const sections = await loadSections(subject, signal);
  return sections.map(sectionOf);
}

/**
 * @param {object} subject
 * @param {AbortSignal} signal
 */
export async function columnsPanel(subject, signal) {
  const sections = await loadSections(subject, signal);
  const columns = sections.find((section) => section.id === COLUMNS_SECTION);
  if (!columns) return [html("p", {}, "This position needs no columns.")];
  return [sectionOf({ ...columns, blocks: columns.blocks.slice(0, COLUMNS_BLOCKS) })];
}
