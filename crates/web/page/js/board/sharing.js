// Getting games in and out: links, records and pictures.

import { ask, causeOf, Task } from "../api.js";
import { copyButton } from "../copy.js";
import { button, card, html, sentence } from "../dom.js";
import { follow } from "../link.js";

/** @import { BoardGame } from "./game.js" */

/** @type {{ isAmbiguous: boolean } | null} */
let pasted = null;

/** Whether the game that is opening was just pasted, and so is to be drawn move by move. It answers once. */
export function takePasted() {
  const taken = pasted;
  pasted = null;
  return taken;
}

/**
 * @param {BoardGame} game
 * @param {AbortSignal} closed
 */
export function sharingCard(game, closed) {
  const fault = html("p", { class: "fault-text", role: "alert" });
  const task = new Task((error) => (fault.textContent = sentence(causeOf(error))));
  closed.addEventListener("abort", () => task.stop());
  const save = async (/** @type {AbortSignal} */ signal) => {
    const { svg } = await ask("board/svg", { board: game.posed() }, signal);
    html("a", { href: `data:image/svg+xml,${encodeURIComponent(svg)}`, download: `${game.settings.game}.svg` }).click();
  };
  const record = html("textarea", { rows: 3, "aria-label": "Record", placeholder: "8+ 1(9)2 1(10)1[3,4] 3(11)10" });
  const watch = async (/** @type {AbortSignal} */ signal) => {
    const { start, misere, steps, ambiguous } = await ask("board/record", { record: record.value }, signal);
    const settings = { ...game.settings, start: String(start), misere: misere ?? game.settings.misere, players: "two" };
    pasted = { isAmbiguous: ambiguous };
    follow({ settings, moves: steps, at: steps.length });
  };
  const hasRecords = game.settings.game === "sprouts";
  return card(
    "Share",
    html(
      "div",
      { class: "buttons" },
      copyButton("Copy link", () => location.href),
      hasRecords && copyButton("Copy record", () => game.record()),
      button("Save SVG", () => task.start(save)),
    ),
    hasRecords &&
      html(
        "details",
        {},
        html("summary", {}, "Paste a record"),
        record,
        button("Watch it drawn", () => task.start(watch)),
      ),
    fault,
  );
}
