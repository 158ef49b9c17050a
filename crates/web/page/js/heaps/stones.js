// Heaps as rows of stones or fruit.

import { html, range, svg } from "../dom.js";
import { partsOf } from "./scene.js";

/** @import { Child } from "../dom.js" */
/** @import { Scene } from "./scene.js" */

/**
 * @typedef {object} Style
 * @property {(position: string) => string[]} heapsOf
 * @property {(heap: number) => string} name
 * @property {(heap: number, amount: number) => string} take The move that takes from a heap.
 * @property {(heap: number) => Child} [face]
 * @property {(heap: number) => Child[]} [after]
 */

/** A larger heap is shown as a number, and played by typing. */
export const MOST_STONES = 120;
const MOST_ADDED = 12;
const FRUIT = ["Apples", "Oranges", "Pears", "Cherries"];

/** @type {Style} */
export const PLAIN = {
  heapsOf: (position) => partsOf(position).heaps,
  name: (heap) => `Heap ${heap + 1}`,
  take: (heap, amount) => `take ${amount} from heap ${heap + 1}`,
};

/**
 * @param {Scene} scene
 * @param {Style} style
 */
export function heapRows({ position, before, options, hint, play }, { heapsOf, name, take, face, after }) {
  const [heaps, earlier, hinted] = [position, before, hint?.to ?? position].map(heapsOf);
  const reachable = options && new Set(options.map(({ to }) => heapsOf(to).join()));
  return heaps.map((text, heap) => {
    const size = Number(text);
    const stone = (/** @type {number} */ left) => {
      const isLegal = reachable?.has(heaps.map((other, at) => (at === heap ? left : other)).join()) ?? true;
      const isHinted = hint?.isExact && left >= Number(hinted[heap]);
      const move = take(heap, size - left);
      const attributes = { class: `stone${isHinted ? " hinted" : ""}`, disabled: !play || !isLegal, title: move };
      return html(
        "button",
        { type: "button", ...attributes, "aria-label": move, click: () => play?.(move) },
        face?.(heap),
      );
    };
    const gone = () =>
      range(size, Math.min(MOST_STONES, Number(earlier[heap]))).map(() => html("i", { class: "gone" }));
    const added = after?.(heap) ?? [];
    const items = () => [...range(0, size).map(stone), ...(added.length ? added : gone())];
    return heapRow(name(heap), text, hinted[heap] !== text, items);
  });
}

/**
 * One heap with its name and size. Its items are made only if they are few enough.
 * @param {string} name
 * @param {string} size
 * @param {boolean} isHinted
 * @param {(size: number) => Child[]} items
 */
export function heapRow(name, size, isHinted, items) {
  return html(
    "div",
    { class: `heap${isHinted ? " look" : ""}`, role: "group", "aria-label": name },
    html("div", { class: "count" }, html("span", {}, name), html("b", {}, size)),
    Number(size) > MOST_STONES
      ? html("p", {}, "Too many to show: type your move below.")
      : html("div", { class: "stones" }, ...items(Number(size))),
  );
}

/**
 * What the two players hold, each always in the same place.
 * @param {Scene} scene
 * @param {string[]} counts The mover's first.
 * @param {(count: string) => string} note
 */
function holdings({ names, seat }, counts, note) {
  const hand = (/** @type {number} */ own) => {
    const count = counts[own ^ seat];
    const chips = range(0, Math.min(MOST_STONES, Number(count))).map(() => html("i"));
    const label = html(
      "div",
      { class: "count" },
      html("span", {}, names[own ^ seat]),
      html("b", {}, count),
      note(count),
    );
    return html("div", { class: `hand seat${own}` }, label, html("div", { class: "chips" }, ...chips));
  };
  return html("div", { class: "hands" }, hand(0), hand(1));
}

/** @param {Scene} scene */
export function stonesTable(scene) {
  return heapRows(scene, PLAIN);
}

/** @param {Scene} scene */
export function fruitTable(scene) {
  const face = (/** @type {number} */ heap) =>
    svg("svg", { "aria-hidden": "true" }, svg("use", { href: `fruit.svg#fruit${heap % FRUIT.length}` }));
  return heapRows(scene, { ...PLAIN, face, name: (heap) => `${heap + 1}. ${FRUIT[heap % FRUIT.length]}` });
}

/** @param {Scene} scene */
export function evenWinsTable(scene) {
  const heapsOf = (/** @type {string} */ position) => partsOf(position).heaps.slice(0, 1);
  const pile = heapRows(scene, { heapsOf, name: () => "Pile", take: (_, amount) => `take ${amount}` });
  return [
    ...pile,
    holdings(scene, partsOf(scene.position).heaps.slice(1), (count) => (BigInt(count) % 2n ? "odd" : "even")),
  ];
}

/** @param {Scene} scene */
export function pokerTable(scene) {
  const { reserves } = partsOf(scene.position);
  const counts = reserves.length ? reserves : ["0", "0"];
  const slot = (/** @type {string} */ move) =>
    html(
      "button",
      { type: "button", class: "slot", title: move, "aria-label": move, click: () => scene.play?.(move) },
      "+",
    );
  const amounts = scene.play ? range(1, Math.min(MOST_ADDED, Number(counts[0])) + 1) : [];
  const after = (/** @type {number} */ heap) => amounts.map((amount) => slot(`add ${amount} to heap ${heap + 1}`));
  return [...heapRows(scene, { ...PLAIN, after }), holdings(scene, counts, () => "in reserve")];
}
