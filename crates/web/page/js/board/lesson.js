// The panels beside a game that is drawn.

import { html } from "../dom.js";
import { graphPanel } from "../panels/pictures.js";
import { whyPanel } from "../panels/reasons.js";
import { valuesPanel } from "../panels/values.js";
import { worksheetPanel } from "../panels/worksheet.js";

/** @import { Panel } from "../panels.js" */
/** @import { BoardGame } from "./game.js" */

/** The last start in the table. */
const LAST_START = 12;

/**
 * @param {BoardGame} game
 * @returns {Panel[]}
 */
export function lessonPanels(game) {
  const { kind, settings } = game;
  const rules = { game: settings.game, misere: settings.misere };
  const worksheet = worksheetPanel(settings.game, () => rules);
  // The moves give the spots the numbers that they have on the board.
  const moves = () => game.turns.slice(0, game.at).map((turn) => turn.written);
  const subject = () => ({ position: game.position(0), moves: moves(), misere: settings.misere });

  /** @type {(Panel | false)[]} */
  const panels = [
    { title: "Help", draw: async () => kind.help.map((text) => html("p", {}, text)) },
    game.canBeJudged && { title: "Why", draw: (signal) => whyPanel(subject(), signal) },
    { title: "Table", draw: (signal) => valuesPanel(rules, 0, LAST_START, signal) },
    game.canBeJudged && {
      title: "Graph",
      draw: (signal) => graphPanel("board/graph", { board: game.boardRequest() }, signal),
    },
    { title: "Worksheet", draw: async () => [worksheet] },
  ];
  return panels.filter((panel) => panel !== false);
}
