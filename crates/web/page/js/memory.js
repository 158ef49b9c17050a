// What the browser remembers. The page works without it, so a browser that refuses is no fault.

/**
 * @param {"localStorage" | "sessionStorage"} place
 * @param {string} key
 * @returns {any}
 */
export function recall(place, key) {
  try {
    return JSON.parse(window[place].getItem(`sprague-1-${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} place
 * @param {string} key
 * @param {unknown} value
 */
export function remember(place, key, value) {
  try {
    window[place].setItem(`sprague-1-${key}`, JSON.stringify(value));
  } catch {
    // It is full or turned off.
  }
}
