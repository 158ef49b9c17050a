// The form for a new game.

import { card, html } from "./dom.js";
import { follow } from "./link.js";
import { SEATINGS, Seats } from "./seats.js";

/** @import { Settings } from "./link.js" */

const STRENGTHS = { 1: "Beginner", 2: "Casual", 3: "Strong", 4: "Perfect" };

/**
 * @param {string} name
 * @param {string} label
 * @param {Record<string, string>} options
 * @param {string} chosen
 */
export function choice(name, label, options, chosen) {
  const option = (/** @type {string[]} */ [value, text]) => html("option", { value, selected: value === chosen }, text);
  return html("label", {}, label, html("select", { name, id: name }, ...Object.entries(options).map(option)));
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string} value
 */
export function entry(name, label, value) {
  const typing = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return html("label", {}, label, html("input", { name, id: name, value, required: true, ...typing }));
}

/**
 * @param {Settings} settings
 * @param {object} game
 * @param {HTMLElement[]} game.fields Those named `start` and `set`.
 * @param {string[]} game.endings What normal and misère play mean.
 * @param {number} game.mostPeople
 * @param {() => boolean} game.isUntouched Whether a change may take effect at once, since nothing would be lost.
 */
export function setupCard(settings, { fields, endings, mostPeople, isUntouched }) {
  const seatings = Object.entries(SEATINGS).filter(([, { names }]) => names.length <= mostPeople);
  const strength = choice("strength", "Engine", STRENGTHS, String(settings.strength));
  const form = html(
    "form",
    { class: "setup" },
    ...fields,
    choice("misere", "Ending", { 0: endings[0], 1: endings[1] }, settings.misere ? "1" : "0"),
    choice(
      "players",
      "Players",
      Object.fromEntries(seatings.map(([key, { label }]) => [key, label])),
      settings.players,
    ),
    strength,
    html("button", { class: "primary", id: "new-game" }, "New game"),
  );
  const value = (/** @type {string} */ name) => String(new FormData(form).get(name) ?? "").trim();
  strength.hidden = !new Seats(settings.players).hasEngine;
  form.addEventListener("change", (event) => {
    strength.hidden = !new Seats(value("players")).hasEngine;
    if (event.target instanceof HTMLSelectElement && isUntouched()) form.requestSubmit();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const [start, set, players] = ["start", "set", "players"].map(value);
    const chosen = { start, set, players, misere: value("misere") === "1", strength: Number(value("strength")) };
    follow({ settings: { game: settings.game, ...chosen }, moves: [], at: 0 });
  });
  return card("Set up", form);
}
