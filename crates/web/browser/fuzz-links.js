// Reads mutated links for a number of seconds. Each must be refused, or be written back as one that reads the same.

import assert from "node:assert/strict";

import { Refusal } from "../page/js/api.js";
import { readLink, writeLink } from "../page/js/link.js";

const USUAL = { start: "3", set: "1-3" };
const SEEDS = [
  "#v=1&game=sprouts&start=5&misere=1&players=two&moves=1a2a_1a2ar3.4&at=1",
  "#v=1&game=subtraction&set=1%2C3&start=11+4&players=second&strength=2&moves=take+1",
];
const PIECES = [..."&=_%+#?.0149 \n\ud800é", "%0A", "%FF", "%00", "__proto__", "1e9", "9".repeat(400), "at=", "set="];

let state = 1;
const below = (/** @type {number} */ count) => (state = (state * 48271) % 2147483647) % count;

/** @param {string} hash */
function mutate(hash) {
  const [at, other] = [1 + below(hash.length), SEEDS[below(SEEDS.length)]];
  const piece = [PIECES[below(PIECES.length)], other.slice(below(other.length)).slice(0, below(20)), ""][below(3)];
  return hash.slice(0, at) + piece + hash.slice(at + below(6));
}

/** @param {string} hash */
function isRead(hash) {
  let link;
  try {
    link = readLink(hash, USUAL);
  } catch (error) {
    assert(error instanceof Refusal, hash);
    return false;
  }
  assert(Number.isInteger(link.at) && link.at <= link.moves.length, hash);
  assert.deepEqual(readLink(writeLink(link), USUAL), link, JSON.stringify(hash));
  return true;
}

const end = Date.now() + 1000 * Number(process.argv[2] ?? 300);
let runs = 0;
for (let hash = SEEDS[0]; Date.now() < end; runs++) {
  const next = mutate(hash);
  if (isRead(next)) hash = next;
  if (below(20) === 0) hash = SEEDS[below(SEEDS.length)];
}
console.log(`${runs} links read`);
