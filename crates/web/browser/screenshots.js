// Writes pictures of each game, at its start, middle and end, to the folder that is named.

import { startServer } from "./server.js";
import { DESKTOP, PHONE, startBrowser, Visitor } from "./visitor.js";

const [folder, ...chosen] = process.argv.slice(2);
const GAMES = [
  "sprouts&start=12",
  "brussels&start=3",
  "subtraction",
  "nim",
  "fruit",
  "even-wins",
  "coins",
  "poker-nim",
  "wythoff",
  "octal",
  "grundy",
  "treblecross",
];
const PANELS = {
  nim: "Columns",
  fruit: "Quiz",
  subtraction: "Graph",
  "even-wins": "Table",
  wythoff: "Why",
  coins: "Columns",
  octal: "Plot",
  grundy: "Why",
};
const [server, browser] = await Promise.all([startServer(), startBrowser()]);

async function move(visitor, isDrawn) {
  if (isDrawn) return visitor.drawWithMouse(await visitor.bestLine());
  await visitor.page.locator(".stone:enabled").last().click();
}

for (const game of GAMES.filter((game) => !chosen.length || chosen.includes(game.split("&")[0]))) {
  for (const [size, options] of Object.entries({ desktop: DESKTOP, phone: { ...PHONE, colorScheme: "dark" } })) {
    const [visitor, name, isDrawn] = [
      await Visitor.arrive(browser, server, `#game=${game}`, options),
      game.split("&")[0],
      game.includes("&"),
    ];
    const shoot = async (stage) => {
      await visitor.page.mouse.move(0, 0);
      await visitor.page.evaluate(() => scrollTo(0, 0));
      await visitor.page.waitForLoadState("networkidle");
      await visitor.page.waitForTimeout(700);
      await visitor.page.screenshot({ path: `${folder}/${name}-${size}-${stage}.png` });
    };
    await visitor.status();
    await shoot("start");
    for (let turn = 0; turn < (name === "sprouts" ? 6 : isDrawn ? 3 : 1); turn += 1) await move(visitor, isDrawn);
    await visitor.status();
    if (name === "sprouts") await visitor.press("Analyse");
    if (PANELS[name]) await visitor.press(PANELS[name]);
    if (!isDrawn) await visitor.press(/^Hint/);
    await shoot("middle");
    while (!(await visitor.isOver())) await move(visitor, isDrawn);
    await shoot("end");
    await visitor.page.context().close();
  }
}
await Promise.all([server.stop(), browser.close()]);
