// Makes many small targets one stop for the Tab key, with the arrow keys moving between them.

const TARGETS = "button:enabled, [role=button]";

/** @type {Record<string, number[] | undefined>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

export class Arrows {
  #container;
  /** @type {number[] | null} Where the focus was when its target was taken away. */
  #lost = null;

  /** @param {HTMLElement | SVGElement} container */
  constructor(container) {
    this.#container = container;
    container.addEventListener("keydown", (event) => {
      const way = WAYS[/** @type {KeyboardEvent} */ (event).key];
      if (!way || !(event.target instanceof Element) || !event.target.matches(TARGETS)) return;
      event.preventDefault();
      this.#focusBest(centre(event.target), (x, y) => {
        const ahead = x * way[0] + y * way[1];
        return ahead > 1 ? ahead + 2 * Math.abs(x * way[1] - y * way[0]) : Infinity;
      });
    });
  }

  #targets() {
    return /** @type {HTMLElement[]} */ ([...this.#container.querySelectorAll(TARGETS)]);
  }

  /**
   * @param {number[]} from
   * @param {(x: number, y: number) => number} cost Of a target at this offset.
   */
  #focusBest(from, cost) {
    const targets = this.#targets();
    const costs = targets.map(centre).map(([x, y]) => cost(x - from[0], y - from[1]));
    const least = Math.min(...costs);
    if (least === Infinity) return;
    const best = targets[costs.indexOf(least)];
    targets.forEach((target) => (target.tabIndex = target === best ? 0 : -1));
    best.focus({ preventScroll: true });
    this.#lost = null;
  }

  /**
   * Replaces the targets, and hands the focus on to the nearest new one.
   * @param {() => void} replace
   */
  renew(replace) {
    const focused = document.activeElement;
    if (focused && this.#container.contains(focused)) this.#lost = centre(focused);
    else if (focused !== document.body) this.#lost = null;
    replace();
    this.#targets().forEach((target, at) => (target.tabIndex = at === 0 ? 0 : -1));
    if (this.#lost) this.#focusBest(this.#lost, Math.hypot);
  }
}
