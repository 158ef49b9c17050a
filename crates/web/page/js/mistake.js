// Finds the move that threw a finished game away.

import { ask, Refusal } from "./api.js";

/** @import { Option } from "./heaps/actions.js" */

/** @typedef {{ index: number, missed: "first" | "draw", better: Option }} Mistake */

/** What a status says while the search goes on. */
export const LOOKING = "Looking for the move that decided it…";

/**
 * The last mistake of a game. It is `null` if there was none, and `undefined` if that was not settled in time.
 * @param {string[]} positions The start, and the position after each move.
 * @param {boolean} misere
 * @param {AbortSignal} signal
 * @returns {Promise<Mistake | null | undefined>}
 */
export async function findMistake(positions, misere, signal) {
  try {
    const { mistake } = await ask("mistake", { positions, misere }, signal);
    return mistake;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/**
 * What the search for a mistake has found, in a sentence.
 * @param {Mistake | null | undefined} mistake
 * @param {string[]} moves The text of each move.
 */
export function describeMistake(mistake, moves) {
  if (mistake === undefined) return "No mistake was found in time.";
  if (mistake === null) return "No move was a mistake: it was decided from the start.";
  const result = mistake.missed === "draw" ? "draw" : "win";
  return `Move ${mistake.index + 1}, ${moves[mistake.index]}, threw the ${result} away.`;
}
