// Calls to the server, as docs/web.md describes them.

/** @typedef {"first" | "second" | "draw" | "unknown"} Winner */
/** @typedef {{ move: string, to: string }} Move */
/** @typedef {{ position: string, winner: Winner, nimber: string | null, moves: Move[], reason?: string }} Solution */

/** The server turned something down, and says why. */
export class Refusal extends Error {
  /**
   * @param {string} reason
   * @param {[number, number] | undefined} at The place on the board that it is about.
   */
  constructor(reason, at) {
    super(reason);
    this.at = at;
  }
}

/**
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal Aborting it also stops the search on the server.
 * @returns {Promise<any>}
 */
export async function ask(route, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`api/${route}`, { method: "POST", headers, body: JSON.stringify(body), signal });
  const answer = await response.json();
  signal.throwIfAborted();
  if (!response.ok || answer.refused) throw new Refusal(answer.error ?? answer.refused, answer.at);
  return answer;
}

/** Work of which only the latest counts: starting some stops what went before. */
export class Task {
  #controller = new AbortController();
  #report;

  /** @param {(error: unknown) => void} report Told of each failure, but for that of being stopped. */
  constructor(report) {
    this.#report = report;
  }

  /** @param {(signal: AbortSignal) => Promise<unknown>} work */
  start(work) {
    this.stop();
    const { signal } = (this.#controller = new AbortController());
    work(signal).catch((error) => signal.aborted || this.#report(error));
  }

  stop() {
    this.#controller.abort();
  }
}

/** @param {unknown} error */
export function causeOf(error) {
  return error instanceof Refusal
    ? error.message
    : "the server cannot be reached; your game is safe in the address bar";
}
