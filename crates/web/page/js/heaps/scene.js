// What the tables of the heap games are drawn from.

/** @import { Move } from "../api.js" */

/**
 * @typedef {object} Scene
 * @property {string} position
 * @property {string} before The position before the last move.
 * @property {Move[] | null} options The legal moves, or `null` if they are too many to list.
 * @property {Move & { isExact: boolean } | null} hint The move of a hint, and whether it is given whole.
 * @property {string[]} names The mover, and the other player.
 * @property {number} seat The mover's.
 * @property {((move: string) => void) | null} play Makes a typed move, if it is a person's turn.
 */

/**
 * The numbers or squares of a position, with reserves apart.
 * @param {string} position
 */
export function partsOf(position) {
  const [heaps, reserves = []] = position.split("/").map((part) => part.trim().split(" "));
  return { heaps, reserves };
}
