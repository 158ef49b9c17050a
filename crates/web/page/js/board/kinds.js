// The games that are drawn on the board.

/** @type {Record<string, { title: string, start: string, most: number, things: string, rules: string, prompt: string }>} */
export const BOARD_GAMES = {
  sprouts: {
    title: "Sprouts",
    start: "5",
    most: 30,
    things: "Spots",
    rules:
      "Join two spots, or a spot to itself, by a line that crosses nothing. A new spot appears on it. " +
      "A spot can have three lines at most: the ring around it shows how many it has left.",
    prompt: "Draw a line from spot to spot, or tap two spots.",
  },
  brussels: {
    title: "Brussels Sprouts",
    start: "2",
    most: 8,
    things: "Crosses",
    rules:
      "Join two free arms by a line that crosses nothing. A bar appears across it, which makes two new arms, " +
      "one on each side.",
    prompt: "Draw a line from one free arm to another, or tap two.",
  },
};
