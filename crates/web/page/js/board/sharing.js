// Getting games in and out: links, records and pictures.

import { ask, causeOf, Task } from "../api.js";
import { copyButton, copyLinkButton } from "../copy.js";
import { button, card, download, html, sentence } from "../dom.js";
import { openRecord } from "./record.js";

/** @import { Setup } from "../setup.js" */
/** @import { BoardGame } from "./game.js" */

const SAMPLE_RECORD = "8+ 1(9)2 1(10)1[3,4] 3(11)10";

/**
 * @param {BoardGame} game
 * @param {AbortSignal} signal
 */
async function saveSvg(game, signal) {
  const { svg } = await ask("board/svg", { board: game.boardRequest() }, signal);
  download(`${game.settings.game}.svg`, "image/svg+xml", svg);
}

/**
 * @param {BoardGame} game
 * @param {Task} task
 */
function pasteBox(game, task) {
  const field = html("textarea", { rows: 3, "aria-label": "Record", placeholder: SAMPLE_RECORD });
  const watch = button("Watch it drawn", () => task.start((signal) => openRecord(field.value, game.settings, signal)));
  return html("details", {}, html("summary", {}, "Paste a record"), field, watch);
}

/**
 * @param {BoardGame} game
 * @param {Setup} setup
 * @param {AbortSignal} closed
 */
export function sharingCard(game, setup, closed) {
  const fault = html("p", { class: "fault-text", role: "alert" });
  const task = new Task((error) => {
    fault.textContent = sentence(causeOf(error));
    fault.scrollIntoView({ block: "nearest" });
  });
  closed.addEventListener("abort", () => task.stop());

  const hasRecords = game.kind.has_records;
  const copyRecord = copyButton("Copy record", () => game.view?.record ?? "");
  const save = button("Save SVG", () => task.start((signal) => saveSvg(game, signal)));
  const buttons = html("div", { class: "buttons" }, copyLinkButton(setup), hasRecords && copyRecord, save);
  return card("Share", buttons, hasRecords && pasteBox(game, task), fault);
}
