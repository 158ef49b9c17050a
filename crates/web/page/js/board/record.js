// The ways into a pasted record, out of it, and back.

import { follow } from "../address.js";
import { ask } from "../api.js";
import { button } from "../dom.js";

/** @import { Settings } from "../link.js" */
/** @import { BoardGame, PastedRecord } from "./game.js" */

/**
 * Goes to the game of a record, as one between two people. A record without a sign is one of normal play.
 * @param {string} text
 * @param {Settings} present
 * @param {AbortSignal} signal
 */
export async function openRecord(text, present, signal) {
  const { start, misere, bare, steps, notes } = await ask("board/record", { record: text }, signal);
  const settings = { ...present, start: String(start), misere: misere ?? false, players: "two" };
  follow({ settings, moves: steps, at: steps.length, record: bare }, { notes, isPasted: true });
  document.querySelector(".status")?.scrollIntoView({ block: "nearest" });
}

/**
 * Lets the person take the side that is to move, against the engine.
 * @param {BoardGame} game
 * @param {string} [firstStep] A move to make for the person.
 */
function playOn(game, firstStep) {
  const { at, steps } = game;
  const { shape, notes } = game.kept();
  const settings = { ...game.settings, players: at % 2 === 0 ? "first" : "second" };
  const moves = steps.slice(0, at);
  if (firstStep) moves.push(firstStep);
  const real = Math.min(at, game.realCount);
  // The picture has the record's next move, which another move would not fit.
  const kept = firstStep ? { notes } : { shape, notes };
  follow({ ...game.link(), settings, moves, at: moves.length, real }, kept);
}

/**
 * Goes back to the record, at the move where the game left it.
 * @param {BoardGame} game
 * @param {PastedRecord} record
 */
function returnToRecord(game, { text, steps }) {
  const settings = { ...game.settings, players: "two" };
  follow({ settings, moves: steps, at: game.realCount, record: text }, { notes: game.kept().notes });
}

/**
 * The buttons that lead out of the record, or back to it.
 * @param {BoardGame} game
 * @param {string} [betterStep] The move that is being shown in place of that of the record.
 */
export function recordButtons(game, betterStep) {
  const { record, seats, view } = game;
  if (!record) return [];
  const hasLeft = seats.hasEngine || game.realCount < record.steps.length || game.realCount < game.steps.length;
  if (hasLeft) return [button("Back to the real game", () => returnToRecord(game, record), { id: "record" })];
  const label = betterStep ? "Play it against the engine" : "Play on against the engine";
  return view?.over ? [] : [button(label, () => playOn(game, betterStep), { id: "record" })];
}
