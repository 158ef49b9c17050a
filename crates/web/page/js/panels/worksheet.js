// Saves a worksheet on the game with the rules in force.

import { ask, causeOf, Task } from "../api.js";
import { download, html, sentence } from "../dom.js";

/** The greatest number of a sheet that the form takes. */
const MAX_SEED = 999_999;
const INVITATION =
  "A page to print, with problems from easy to hard, a table to fill in and a graph to colour. The key is on a sheet " +
  "of its own. Each number gives other problems.";

/**
 * @param {string} name What the file is named after.
 * @param {() => { game: string, misere: boolean }} rules
 */
export function worksheetPanel(name, rules) {
  const seed = html("input", { type: "number", min: 0, max: MAX_SEED, value: 1, required: true });
  const outcome = html("p", { role: "status" });
  const task = new Task((error) => {
    outcome.textContent = sentence(causeOf(error));
  });

  /** @param {AbortSignal} signal */
  async function save(signal) {
    outcome.textContent = "Making it…";
    const sheet = await ask("worksheet", { ...rules(), seed: seed.valueAsNumber }, signal);
    const file = `${name}-worksheet-${seed.valueAsNumber}.html`;
    download(file, "text/html", sheet.html);
    outcome.textContent = `Saved as ${file}. Open it, and print it.`;
  }

  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    task.start(save);
  };
  const saveButton = html("button", { class: "primary" }, "Save worksheet");
  const form = html("form", { class: "setup", submit }, html("label", {}, "Number", seed), saveButton);
  return html("div", { class: "prose" }, html("p", {}, INVITATION), form, outcome);
}
