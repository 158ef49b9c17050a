// The switch between light and dark.

import { recall, remember } from "./memory.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** @type {string | null} The theme that the visitor has chosen, if any. */
let chosen = recall("localStorage", "theme");

function showTheme() {
  document.documentElement.dataset.theme = chosen ?? (systemIsDark.matches ? "dark" : "light");
}

function toggleTheme() {
  chosen = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  remember("localStorage", "theme", chosen);
  showTheme();
}

/**
 * Restores the theme that the visitor chose last, and lets a button change it.
 * @param {Element} button
 */
export function setUpTheme(button) {
  showTheme();
  systemIsDark.addEventListener("change", showTheme);
  button.addEventListener("click", toggleTheme);
}
