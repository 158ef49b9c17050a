// The heap games: their names, their rules in words, and how each is shown.

import { evenWinsTable, fruitTable, pokerTable, stonesTable } from "./stones.js";
import { wythoffTable } from "./queen.js";
import { breakingTable, stripsTable } from "./rows.js";
import { coinsTable } from "./strip.js";

/** @import { Child } from "../dom.js" */
/** @import { Scene } from "./scene.js" */

/**
 * @typedef {object} Kind
 * @property {string} title
 * @property {string} game Its name for the server.
 * @property {string} start
 * @property {string} startLabel
 * @property {string} [set] Its parameter: a set of amounts, unless it has a `setLabel`.
 * @property {string} [setLabel]
 * @property {string} rules
 * @property {string} prompt
 * @property {string[]} [endings]
 * @property {(scene: Scene) => Child[]} draw
 */

const TAP_A_STONE = "Tap a stone to take it and all to its right.";

/** @type {Record<string, Kind>} */
export const HEAP_GAMES = {
  subtraction: {
    title: "Take-away",
    game: "subtraction",
    set: "1-3",
    start: "21",
    startLabel: "Heaps",
    rules:
      "Take an allowed number of stones from one heap. The amounts can be a list such as 1,3,4, a range, or squares.",
    prompt: TAP_A_STONE,
    draw: stonesTable,
  },
  nim: {
    title: "Nim",
    game: "nim",
    start: "3 5 7",
    startLabel: "Heaps",
    rules: "Take as many stones as you like, all from one heap.",
    prompt: TAP_A_STONE,
    draw: stonesTable,
  },
  fruit: {
    title: "Fruit Game",
    game: "nim",
    start: "7 6 3 2",
    startLabel: "Fruit",
    rules: "Take as much fruit as you like, all of one kind. Look at the table, and then choose who starts.",
    prompt: "Tap a fruit to take it and all to its right.",
    draw: fruitTable,
  },
  "even-wins": {
    title: "Even Wins",
    game: "even-wins",
    set: "1-4",
    start: "27",
    startLabel: "Pile",
    rules: "Take an allowed number of stones, and keep them. When no move is left, count what each player holds.",
    prompt: TAP_A_STONE,
    endings: ["An even count wins", "An even count loses"],
    draw: evenWinsTable,
  },
  coins: {
    title: "Coins",
    game: "coins",
    start: "d f h",
    startLabel: "Squares",
    rules: "Slide one coin any distance to the left. Coins may jump over each other, and share a square.",
    prompt: "Tap a coin, and then a square to its left.",
    draw: coinsTable,
  },
  "poker-nim": {
    title: "Poker Nim",
    game: "poker-nim",
    start: "3 5 7 / 2 2",
    startLabel: "Heaps / reserves",
    rules:
      "Take stones from one heap into your reserve, or add stones from it to one heap. Play ends when the heaps are empty.",
    prompt: "Tap a stone to take, or a + to add.",
    draw: pokerTable,
  },
  wythoff: {
    title: "Wythoff",
    game: "wythoff",
    start: "9 11",
    startLabel: "Two heaps",
    rules:
      "Take any number from one heap, or the same number from both. That is the same as moving a queen left, down " +
      "or diagonally towards the corner.",
    prompt: "Tap a stone, or a square for the queen.",
    draw: wythoffTable,
  },
  octal: {
    title: "Kayles",
    game: "octal",
    set: "0.77",
    setLabel: "Octal code or name",
    start: "11",
    startLabel: "Heaps",
    rules:
      "In Kayles, 0.77, take one stone of a row or two side by side, which may break the row in two. Any other code " +
      "works too, and so do dawsons-kayles, dawsons-chess, officers and lasker: “Why” says what it allows.",
    prompt: "Choose how many to take, and tap the first of them.",
    draw: breakingTable,
  },
  grundy: {
    title: "Grundy",
    game: "grundy",
    start: "13",
    startLabel: "Heaps",
    rules: "Split one heap into two of different sizes.",
    prompt: "Tap the stone that starts the new heap.",
    draw: breakingTable,
  },
  treblecross: {
    title: "Treblecross",
    game: "treblecross",
    start: "13",
    startLabel: "Strips",
    rules:
      "Mark a square; three marks in a row win. A mark within two squares of another would lose at once, so those " +
      "squares leave the table, and the game ends when none is left.",
    prompt: "Tap a square to mark it.",
    draw: stripsTable,
  },
};
