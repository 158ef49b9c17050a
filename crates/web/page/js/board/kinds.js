// The games that are drawn on the board. The server says what each allows, and this file has the words for it.

import { ask } from "../api.js";

/**
 * @typedef {object} Abilities
 * @property {string} game
 * @property {number} max_start The most spots or crosses that a game may start with.
 * @property {boolean} has_crosses
 * @property {boolean} has_choices Whether it can matter which move is made.
 * @property {boolean} has_records
 */

/**
 * @typedef {object} Wording
 * @property {string} title
 * @property {string} start The usual number of spots or crosses.
 * @property {string} startLabel
 * @property {string} rules
 * @property {string[]} help
 * @property {string} prompt
 */

/** @typedef {Abilities & Wording} BoardKind */

const PICKING =
  "To have a line drawn, tap its two ends, and then what it should enclose. By keyboard, the arrows move over the " +
  "board and Enter picks. Enter on what is picked draws the line, and Escape cancels.";

/** @type {Record<string, Wording>} */
const WORDING = {
  sprouts: {
    title: "Sprouts",
    start: "5",
    startLabel: "Spots",
    rules:
      "Join two spots, or a spot to itself, by a line that crosses nothing, and a new spot appears on it. A spot can " +
      "have three lines at most.",
    help: [
      "The ring around a spot shows its lives: how many more lines it can take. A spot without any is dead.",
      PICKING,
      "In the list, 1(7)2 is a line from spot 1 to spot 2 with the new spot 7 on it, and [3,4] says that it goes " +
        "around spots 3 and 4. The signs !, @, < and > tell lines apart that would be written alike.",
    ],
    prompt: "Draw a line from spot to spot, or tap two spots.",
  },
  brussels: {
    title: "Brussels Sprouts",
    start: "2",
    startLabel: "Crosses",
    rules:
      "Join two free arms by a line that crosses nothing. A bar appears across it, which makes two new arms, " +
      "one on each side.",
    help: [PICKING],
    prompt: "Draw a line from one free arm to another, or tap two.",
  },
};

/**
 * @param {AbortSignal} signal
 * @returns {Promise<BoardKind[]>}
 */
export async function loadBoardGames(signal) {
  /** @type {{ games: Abilities[] }} */
  const { games } = await ask("board/games", {}, signal);
  return games.map((abilities) => ({ ...abilities, ...WORDING[abilities.game] }));
}
