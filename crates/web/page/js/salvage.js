// Opens as much as can be read of a link that was cut short or damaged.

import { Refusal } from "./api.js";
import { counted } from "./dom.js";

/** The ids with which the server turns down a move that is none. */
const BAD_MOVE_IDS = ["illegal-step", "unreadable"];

/**
 * Replays the longest run of first moves that the server accepts, with a note if that is not all of them.
 * @template T
 * @param {string[]} moves
 * @param {(moves: string[]) => Promise<T>} replay
 * @returns {Promise<{ replayed: T, notes: string[] }>}
 */
export async function replayWhatCanBe(moves, replay) {
  /** @param {number} count */
  async function attempt(count) {
    try {
      return await replay(moves.slice(0, count));
    } catch (error) {
      if (count > 0 && error instanceof Refusal && BAD_MOVE_IDS.includes(error.id)) return null;
      throw error;
    }
  }

  const whole = await attempt(moves.length);
  if (whole) return { replayed: whole, notes: [] };

  let replayed = await replay([]);
  let goodCount = 0;
  let badCount = moves.length;
  while (goodCount + 1 < badCount) {
    const count = Math.ceil((goodCount + badCount) / 2);
    const part = await attempt(count);
    if (part) {
      replayed = part;
      goodCount = count;
    } else {
      badCount = count;
    }
  }
  const rest = moves.slice(goodCount).join(", ");
  const note = `this link is cut short or damaged, so the game stops after ${counted(goodCount, "move")}`;
  return { replayed, notes: [`${note}. What could not be played is \`${rest}\``] };
}
