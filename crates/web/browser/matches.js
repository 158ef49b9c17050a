// The benchmarks of the server: `matches.js strength [GAMES]` and `matches.js crowd`. docs/benchmarks.md gives the method.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { startServer } from "./server.js";

/** @import { Server } from "./server.js" */

/**
 * @typedef {object} Match
 * @property {number} start The number of spots.
 * @property {boolean} misere
 * @property {number} seat The seat of the engine that is measured, which plays at full strength.
 * @property {number} opponent The strength of the other side.
 */

const BEGINNER = 1;
const PERFECT = 4;

/** The games of `strength` start from up to this many spots in each convention. */
const LADDERS = [
  { misere: false, maxSpots: 20 },
  { misere: true, maxSpots: 11 },
];
/** How many games `strength` plays in each convention against each opponent. */
const GAMES_PER_ROW = Number(process.argv[3] ?? 100);

const CROWD_CLIENTS = 30;
const CROWD_DURATION_MS = 120_000;
/** How often `crowd` notes the server's memory. */
const MEMORY_INTERVAL_MS = 15_000;

/**
 * Plays a whole game through the route that the page uses.
 * @param {Server} server
 * @param {Match} match
 * @param {number[]} times Gets the milliseconds of each move of the measured engine.
 */
async function play(server, { start, misere, seat, opponent }, times) {
  const board = { game: "sprouts", start, misere, steps: [] };
  let view = await server.post("board", { board });
  let isProved = true;
  while (!view.over) {
    const isMeasured = board.steps.length % 2 === seat;
    const started = performance.now();
    view = await server.post("board/turn", { board, strength: isMeasured ? PERFECT : opponent });
    if (isMeasured) {
      times.push(performance.now() - started);
      isProved &&= view.winner === "first";
    }
    board.steps = view.history.map((turn) => turn.step);
    board.shape = view.shape;
  }
  return { isProved, hasWon: view.outcome.winner === seat };
}

/** @param {number[]} times */
function summarise(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const quantile = (share) => Math.round(sorted[Math.floor(share * (sorted.length - 1))]);
  return { replies: times.length, median_ms: quantile(0.5), p99_ms: quantile(0.99), worst_ms: quantile(1) };
}

/**
 * Plays the winning side of many games against one opponent.
 * @param {Server} server
 * @param {{ misere: boolean, maxSpots: number }} ladder
 * @param {number} opponent
 */
async function playRow(server, { misere, maxSpots }, opponent) {
  const times = [];
  let won = 0;
  let proved = 0;
  for (let game = 0; game < GAMES_PER_ROW; game += 1) {
    const start = maxSpots - (game % maxSpots);
    const { winner } = await server.post("solve", { position: `sprouts ${start}`, misere });
    const seat = winner === "first" ? 0 : 1;
    const result = await play(server, { start, misere, seat, opponent }, times);
    if (result.hasWon) won += 1;
    if (result.isProved) proved += 1;
  }
  return { misere, opponent, won, proved, ...summarise(times) };
}

/** @param {Server} server */
async function strength(server) {
  const rows = [];
  for (const ladder of LADDERS) {
    for (const opponent of [BEGINNER, PERFECT]) rows.push(await playRow(server, ladder, opponent));
  }
  console.table(rows);
  assert.ok(rows.every((row) => row.won === GAMES_PER_ROW && row.proved === GAMES_PER_ROW));
}

/** @param {Server} server */
function residentMebibytes(server) {
  const status = readFileSync(`/proc/${server.pid}/status`, "utf8");
  const kibibytes = Number(status.match(/VmRSS:\s*(\d+)/)[1]);
  return Math.floor(kibibytes / 1024);
}

/** @param {Server} server */
async function crowd(server) {
  const deadline = performance.now() + CROWD_DURATION_MS;
  const times = [];
  const memory = [];
  let games = 0;

  /** @param {number} id Between games, client 0 asks what cannot be settled, and every fifth for an explanation. */
  async function runClient(id) {
    while (performance.now() < deadline) {
      if (id === 0) {
        await server.post("solve", { position: "sprouts 60" });
      } else if (id % 5 === 0) {
        await server.post("explain", { position: `subtraction:1,3,${id} ${games}` });
      }
      const match = { start: 3 + ((id + games) % 10), misere: id % 3 === 0, seat: id % 2, opponent: BEGINNER };
      await play(server, match, times);
      games += 1;
    }
  }

  const watch = setInterval(() => memory.push(residentMebibytes(server)), MEMORY_INTERVAL_MS);
  try {
    await Promise.all(Array.from({ length: CROWD_CLIENTS }, (_, id) => runClient(id)));
  } finally {
    clearInterval(watch);
  }
  console.log({ games, ...summarise(times), resident_mib: memory });
}

const BENCHMARKS = {
  strength: { run: strength, memory: "2G" },
  crowd: { run: crowd, memory: "200M" },
};

const benchmark = BENCHMARKS[process.argv[2]];
assert.ok(benchmark, "name a benchmark: strength or crowd");
const server = await startServer("--memory", benchmark.memory);
try {
  await benchmark.run(server);
} finally {
  await server.stop();
}
