// A drawn game: its moves, how many of them are shown, and the picture. The server does the rest.

import { keptHere, showLink } from "../address.js";
import { ask, askInParts, Refusal } from "../api.js";
import { range } from "../dom.js";
import { replayWhatCanBe } from "../salvage.js";
import { Seats } from "../seats.js";

/** @import { Kept } from "../address.js" */
/** @import { Winner } from "../api.js" */
/** @import { Link } from "../link.js" */
/** @import { BoardKind } from "./kinds.js" */

/** @typedef {[number, number]} Point */
/** @typedef {{ spots: Point[], curves: Point[][] }} Shape */
/** @typedef {{ boundaries: number[][], outer: boolean, live: boolean }} Region */
/** @typedef {{ step: string, written: string, words: string, position: string }} Turn */
/** @typedef {{ winner: number, loser: number | null } | { winner: null, loser: number }} Outcome Each is a seat. */
/** @typedef {{ step: string } | { stroke: Point[], snap: number, radius: number }} Attempt A move that a person tries. */
/** @typedef {{ text: string, steps: string[], isAmbiguous: boolean }} PastedRecord */

/**
 * @typedef {object} View
 * @property {Shape} shape
 * @property {number[]} lives
 * @property {(number | null)[]} curve_moves
 * @property {Region[]} regions
 * @property {number} reach
 * @property {string} position
 * @property {boolean} over
 * @property {Turn[]} history
 * @property {number[]} loop_spots
 * @property {number[]} centres
 * @property {Outcome | null} outcome
 * @property {string | null} record
 */

/**
 * The view after a move. `drawn` is the picture before it relaxed, and only the engine's moves have a `winner`.
 * @typedef {View & { drawn: Shape, winner?: Winner }} MoveView
 */

const AMBIGUITY_NOTE =
  "this record can be read in more than one way. The board has the likeliest, and the analysis judges only what all " +
  "readings agree on";

export class BoardGame {
  /** @type {View | null} The board after `at` moves. */
  view = null;
  /** @type {Turn[]} All moves, undone ones too. */
  turns = [];
  /** @type {PastedRecord | null} The real game, if this one was pasted or branches off one that was. */
  record = null;
  /** @type {string[]} How the link and its record were read, where that may surprise. */
  notes = [];
  #kept = keptHere();
  /** What the engine knew when it made each move. */
  marks = this.#kept.marks ?? [];
  /** The picture of all moves, of which the server shows a part. */
  #shape = this.#kept.shape;
  #recordText;

  /**
   * @param {Link} link
   * @param {BoardKind} kind
   */
  constructor({ settings, moves, at, record, real = moves.length }, kind) {
    const start = /^\d+$/.test(settings.start) ? Number(settings.start) : 0;
    if (start < 1 || start > kind.max_start) {
      const pieces = kind.startLabel.toLowerCase();
      throw new Refusal(`this link asks for “${settings.start}” ${pieces}, and the board takes 1 to ${kind.max_start}`);
    }
    this.settings = { ...settings, start: String(start) };
    this.kind = kind;
    this.seats = new Seats(settings.players);
    /** The step of each move, undone ones too. */
    this.steps = moves;
    /** How many moves are not undone. */
    this.at = at;
    /** How many of the moves are those of the record. */
    this.realCount = real;
    this.#recordText = record;
  }

  /** Whether the game goes on with a move of the engine. */
  get awaitsEngine() {
    return !this.view?.over && this.seats.isEngine(this.at);
  }

  get isUntouched() {
    return range(0, this.steps.length).every((at) => this.seats.isEngine(at));
  }

  /** Whether it can be told who wins, and which moves are mistakes. */
  get canBeJudged() {
    return this.kind.has_choices && this.seats.players.length === 2;
  }

  /** @returns {Link} */
  link() {
    return { settings: this.settings, moves: this.steps, at: this.at, record: this.#recordText, real: this.realCount };
  }

  /** @returns {Kept} */
  kept() {
    return { ...this.#kept, isPasted: false, shape: this.#shape, marks: this.marks };
  }

  /** Notes that the tally has this game, and says whether that is news. */
  countOnce() {
    if (this.#kept.isCounted) return false;
    this.#kept.isCounted = true;
    showLink(this.link(), this.kept());
    return true;
  }

  /** The `board` of a request, for the game after `at` moves. */
  boardRequest(at = this.at) {
    return {
      game: this.settings.game,
      start: Number(this.settings.start),
      steps: this.steps.slice(0, at),
      shape: this.#shape,
      misere: this.settings.misere,
      players: this.seats.players.length,
    };
  }

  /**
   * The position after `at` moves, for a request.
   * @param {number} at
   */
  position(at) {
    return at === 0 ? `${this.settings.game} ${this.settings.start}` : this.turns[at - 1].position;
  }

  /**
   * The board after `at` moves. The game stays where it is.
   * @param {number} at
   * @param {AbortSignal} signal
   * @returns {Promise<View>}
   */
  viewAt(at, signal) {
    return ask("board", { board: this.boardRequest(at) }, signal);
  }

  /**
   * Draws the moves of the link, as they were drawn before if that is kept.
   * @param {AbortSignal} signal
   */
  async load(signal) {
    const { replayed, notes } = await replayWhatCanBe(this.steps, (steps) => this.#draw(steps.length, signal));
    this.notes = [...notes, ...(this.#kept.notes ?? [])];
    await this.#loadRecord(signal);
    this.#adopt(replayed);
    return this.#show(this.at < this.steps.length ? await this.viewAt(this.at, signal) : replayed);
  }

  /**
   * Undoes or redoes moves, until `at` of them are shown.
   * @param {number} at
   * @param {AbortSignal} signal
   */
  async goTo(at, signal) {
    return this.#show(await this.viewAt(at, signal));
  }

  /**
   * Makes a person's move, if one is given, and then the engine's, if it plays. It gives each move as it is made.
   * @param {Attempt | null} attempt
   * @param {AbortSignal} signal
   * @returns {AsyncGenerator<MoveView>}
   */
  async *play(attempt, signal) {
    const request = { board: this.boardRequest(), ...attempt };
    const views = this.seats.hasEngine
      ? askInParts("board/turn", { ...request, strength: this.settings.strength }, signal)
      : askInParts("board/move", request, signal);
    for await (const view of views) {
      this.realCount = Math.min(this.realCount, this.at);
      this.marks.length = this.at;
      this.marks.push(view.winner ?? null);
      this.#adopt(view);
      this.#show(view);
      yield view;
    }
  }

  /**
   * The view after some moves. If the server refuses the shape that was kept, it draws the moves afresh.
   * @param {number} at
   * @param {AbortSignal} signal
   * @returns {Promise<View>}
   */
  async #draw(at, signal) {
    try {
      return await this.viewAt(at, signal);
    } catch (error) {
      if (!this.#shape || !(error instanceof Refusal)) throw error;
      this.#shape = undefined;
      return this.viewAt(at, signal);
    }
  }

  /** @param {AbortSignal} signal */
  async #loadRecord(signal) {
    const text = this.#recordText;
    if (!text) return;
    try {
      const { start, misere, steps, ambiguous } = await ask("board/record", { record: text }, signal);
      const fits = String(start) === this.settings.start && misere === this.settings.misere;
      if (!fits || steps.length < this.realCount) throw new Refusal("it is not that of this game");
      this.record = { text, steps, isAmbiguous: ambiguous };
      if (ambiguous) this.notes.push(AMBIGUITY_NOTE);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.notes.push(`the record in this link, \`${text}\`, is left out: ${error.message}`);
      this.#recordText = undefined;
    }
  }

  /**
   * Takes the moves and the picture of a view as those of the whole game.
   * @param {View} view
   */
  #adopt(view) {
    this.turns = view.history;
    this.steps = view.history.map((turn) => turn.step);
    this.realCount = Math.min(this.realCount, this.steps.length);
    this.#shape = view.shape;
  }

  /** @param {View} view */
  #show(view) {
    this.view = view;
    this.at = view.history.length;
    showLink(this.link(), this.kept());
    return view;
  }
}
