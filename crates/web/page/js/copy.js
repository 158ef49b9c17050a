// Buttons that copy text.

import { button, html } from "./dom.js";

/** @import { Setup } from "./setup.js" */

/** How long a button says that it has copied. */
const NOTICE_MS = 1500;

/**
 * Shows a text next to an element, selected, for the visitor to copy by hand.
 * @param {Element} element
 * @param {string} text
 */
function offerToCopy(element, text) {
  const field = html("input", { value: text, readonly: true, "aria-label": "Copy this", blur: () => field.remove() });
  element.after(field);
  field.focus();
  field.select();
}

/**
 * @param {string} label
 * @param {() => string} text Gives what to copy, at the time of the click.
 * @param {() => string} notice Gives what the button says once it has copied.
 */
export function copyButton(label, text, notice = () => "Copied") {
  const element = button(label, copy, { "aria-live": "polite" });

  async function copy() {
    try {
      await navigator.clipboard.writeText(text());
    } catch {
      // A page served to another machine has no clipboard.
      offerToCopy(element, text());
      return;
    }
    element.textContent = notice();
    setTimeout(() => {
      element.textContent = label;
    }, NOTICE_MS);
  }

  return element;
}

/**
 * A button that copies the link to the game as the form sets it up.
 * @param {Setup} setup
 */
export function copyLinkButton(setup) {
  const notice = () => (setup.hasWaitingChanges ? "Copied the new set-up" : "Copied");
  return copyButton("Copy link", () => setup.address(), notice);
}
