// The benchmarks of the server: `matches.js strength` and `matches.js crowd`. docs/benchmarks.md gives the method.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { startServer } from "./server.js";

const [RANDOM, PERFECT] = [1, 4];
const server = await startServer("--memory", process.argv[2] === "crowd" ? "200M" : "2G");

/** Plays a whole game as the page does. `seat` is that of the engine, whose replies are timed. */
async function play({ start, misere, seat, opponent }, times) {
  const board = { game: "sprouts", start, steps: [] };
  let [isProved, view] = [true, await server.post("board", { board })];
  while (!view.over) {
    const [isEngine, started] = [board.steps.length % 2 === seat, performance.now()];
    const { step, winner } = await server.post("board/reply", {
      board,
      misere,
      strength: isEngine ? PERFECT : opponent,
    });
    view = await server.post("board/move", { board, step });
    Object.assign(board, { steps: view.history.map((turn) => turn.step), shape: view.shape });
    if (isEngine) times.push(performance.now() - started);
    isProved &&= !isEngine || winner === "first";
  }
  return { isProved, hasWon: ((board.steps.length - 1) % 2 === seat) !== misere };
}

function spread(times) {
  const at = (share) => Math.round(times.toSorted((a, b) => a - b)[Math.floor(share * (times.length - 1))]);
  return { replies: times.length, median_ms: at(0.5), p99_ms: at(0.99), worst_ms: at(1) };
}

async function strength() {
  const rows = [];
  for (const [misere, most] of [
    [false, 20],
    [true, 11],
  ]) {
    for (const opponent of [RANDOM, PERFECT]) {
      const [row, times] = [{ misere, opponent, won: 0, proved: 0 }, []];
      for (let game = 0; game < 100; game += 1) {
        const start = most - (game % most);
        const { winner } = await server.post("solve", { position: `sprouts ${start}`, misere });
        const { hasWon, isProved } = await play({ start, misere, seat: winner === "first" ? 0 : 1, opponent }, times);
        [row.won, row.proved] = [row.won + hasWon, row.proved + isProved];
      }
      rows.push({ ...row, ...spread(times) });
    }
  }
  console.table(rows);
  assert.ok(rows.every(({ won, proved }) => won === 100 && proved === 100));
}

async function crowd() {
  const [end, times, memory] = [performance.now() + 120_000, [], []];
  const resident = () => readFileSync(`/proc/${server.pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/)[1] >> 10;
  const watch = setInterval(() => memory.push(resident()), 15_000);
  let games = 0;
  const client = async (_, id) => {
    for (; performance.now() < end; games += 1) {
      if (id === 0) await server.post("solve", { position: "sprouts 60" });
      else if (id % 5 === 0) await server.post("explain", { position: `subtraction:1,3,${id} ${games}` });
      await play({ start: 3 + ((id + games) % 10), misere: id % 3 === 0, seat: id % 2, opponent: RANDOM }, times);
    }
  };
  await Promise.all(Array.from({ length: 30 }, client)).finally(() => clearInterval(watch));
  console.log({ games, ...spread(times), resident_mib: memory });
}

await { strength, crowd }[process.argv[2]]().finally(server.stop);
