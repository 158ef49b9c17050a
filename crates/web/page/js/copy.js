// Buttons that copy text.

import { button, html } from "./dom.js";

const NOTICE_MS = 1500;

/**
 * @param {string} label
 * @param {() => string} text
 */
export function copyButton(label, text) {
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text());
      element.textContent = "Copied";
      setTimeout(() => (element.textContent = label), NOTICE_MS);
    } catch {
      // A page served to another machine has no clipboard.
      const field = html("input", {
        value: text(),
        readonly: true,
        "aria-label": "Copy this",
        blur: () => field.remove(),
      });
      element.after(field);
      field.focus();
      field.select();
    }
  };
  const element = button(label, copy, { "aria-live": "polite" });
  return element;
}
