// Builds elements. Text always goes in as text, never as markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes A function is a listener, and `null` or `false` leaves the attribute out.
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, value);
    } else if (value === true) {
      element.setAttribute(name, "");
    } else if (value || value === 0) {
      element.setAttribute(name, String(value));
    }
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces what an element holds. Children that are empty, `null` or `false` are left out.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children) {
    if (child) element.append(child);
  }
}

/**
 * @param {string} label
 * @param {() => void} click
 * @param {Attributes} attributes
 */
export function button(label, click, attributes = {}) {
  return html("button", { type: "button", click: () => click(), ...attributes }, label);
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function card(title, ...children) {
  return html("section", { class: "card" }, html("h2", {}, title), ...children);
}

/**
 * @param {string[]} header
 * @param {Child[][]} rows
 * @param {string} label
 * @param {{ row: number, column: number }[]} [highlights] The cells that stand out, counted from 0 below the header.
 */
export function table(header, rows, label, highlights = []) {
  const head = html("tr", {}, ...header.map((name) => html("th", { scope: "col" }, name)));
  const body = rows.map((row) => html("tr", {}, ...row.map((content) => html("td", {}, content))));
  for (const { row, column } of highlights) body[row].children[column].classList.add("highlight");
  return scroller(label, html("table", {}, html("thead", {}, head), html("tbody", {}, ...body)));
}

/**
 * A box that scrolls, and that the keyboard can reach.
 * @param {string} label
 * @param {Child} content
 */
export function scroller(label, content) {
  return html("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": label }, content);
}

/**
 * The address from which an image shows an SVG document.
 * @param {string} document
 */
export function svgSource(document) {
  return `data:image/svg+xml,${encodeURIComponent(document)}`;
}

/**
 * Has the browser save a text as a file.
 * @param {string} name
 * @param {string} type
 * @param {string} text
 */
export function download(name, type, text) {
  html("a", { href: `data:${type};charset=utf-8,${encodeURIComponent(text)}`, download: name }).click();
}

/**
 * A text with a capital letter.
 * @param {string} text
 */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * A text with a capital letter and a full stop.
 * @param {string} text
 */
export function sentence(text) {
  const hasEnding = text.endsWith(".") || text.endsWith("?");
  return capitalised(hasEnding ? text : `${text}.`);
}

/**
 * The whole numbers from `from` up to but not including `to`.
 * @param {number} from
 * @param {number} to
 */
export function range(from, to) {
  return Array.from({ length: Math.max(0, to - from) }, (_, index) => from + index);
}

/**
 * A number with its noun, such as "3 moves".
 * @param {number | string} count
 * @param {string} one
 * @param {string} many
 */
export function counted(count, one, many = `${one}s`) {
  return `${count} ${Number(count) === 1 ? one : many}`;
}
