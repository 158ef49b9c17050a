import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./setting.js";
import { DESKTOP, PHONE } from "./visitor.js";

async function hint(visitor, steps) {
  for (let step = 1; step <= steps; step += 1) {
    await visitor.press(/^(Hint|Where|Which|Why\?)/);
    await visitor.page.locator(`.hints li:nth-child(${step})`).waitFor();
  }
  return visitor.page.locator(".hints li").allInnerTexts();
}

/** Each start is a win for the player who begins, but for the Fruit Game's. */
const STARTS = [
  "subtraction",
  "nim",
  "nim&misere=1",
  "fruit&players=second",
  "even-wins",
  "coins",
  "poker-nim",
  "wythoff",
];

for (const [at, start] of STARTS.entries()) {
  test(`following the hints wins ${start}`, async () => {
    const colorScheme = at % 4 < 2 ? "light" : "dark";
    const visitor = await visit(`#game=${start}`, { ...(at % 2 ? PHONE : DESKTOP), colorScheme });
    await visitor.assertAccessible();
    while (!(await visitor.isOver())) {
      const [winner, , sentence] = await hint(visitor, 3);
      assert.equal(winner, "You win with best play.");
      const move = sentence.slice(0, -1).toLowerCase();
      const slide = move.match(/^slide (\w) to (\w)/);
      const names = slide ? slide.slice(1).map((square) => `Square ${square}`) : [move];
      for (const name of names)
        await visitor.page
          .getByRole("button", { name: new RegExp(`^${name}( from heap 1)?(,|$)`) })
          .first()
          .click();
    }
    assert.match(await visitor.status(), /^You win/);
    await visitor.leave();
  });
}

for (const [at, start] of [
  "octal",
  "octal&set=lasker&start=2+3+5",
  "grundy",
  "treblecross&misere=1&start=12",
].entries()) {
  test(`tapping what the hints mark wins ${start}`, async () => {
    const visitor = await visit(`#game=${start}`, at % 2 ? PHONE : DESKTOP);
    await visitor.assertAccessible();
    while (!(await visitor.isOver())) {
      assert.equal((await hint(visitor, 3))[0], "You win with best play.");
      await visitor.page.locator(".stone.hinted").first().click();
    }
    assert.match(await visitor.status(), /^You win/);
    await visitor.leave();
  });
}

test("a code is plotted with its period", async () => {
  const visitor = await visit("#game=octal&set=.07");
  await visitor.press("Plot");
  await visitor.press("1,000,000");
  await visitor.page.locator('.graph[src*="1000000%3B%20period%2034%20from%2053"]').waitFor();
  await visitor.assertAccessible();
  await visitor.leave();
});

test("a pupil's own rules are played, by keyboard too, and bad ones are explained", async () => {
  const visitor = await visit("#game=subtraction&players=two");
  const { page } = visitor;
  await page.getByLabel("A move takes").fill("1, 3, <i>");
  assert.match(await visitor.press("New game"), /cannot be set up.*<i>/s);
  await page.getByLabel("A move takes").fill("1, 3 4");
  await page.getByLabel("Heaps").fill("9, 10^20");
  await visitor.press("New game");
  assert.deepEqual(await page.locator(".stone:enabled").evaluateAll((all) => all.map(({ title }) => title[5])), [
    "4",
    "3",
    "1",
  ]);
  await page.locator(".stone:enabled").first().focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await visitor.status();
  for (const [typed, said] of [
    ["2 from heap 2", /move takes 1, 3 or 4/],
    ["4 from heap 2", /Player 1 to move/],
  ]) {
    await page.getByLabel("Type a move").fill(typed);
    await page.keyboard.press("Enter");
    assert.match(await visitor.status(), said);
  }
  assert.deepEqual(await visitor.moves(), ["take 3 from heap 1", "take 4 from heap 2"]);
  await visitor.leave();
});

test("a link of version 1 opens, with the columns, reason, table and graph beside it", async () => {
  const visitor = await visit("#v=1&game=nim&start=1+2+4&players=two&moves=take+2+from+heap+3_take+1+from+heap+1&at=1");
  const { page } = visitor;
  await visitor.press("Columns");
  await page.getByRole("row", { name: "count even odd" }).waitFor();
  await visitor.press("Redo");
  await page.getByRole("row", { name: "count even even" }).waitFor();
  await visitor.press("Undo");
  assert.match((await hint(visitor, 4)).join(" "), /Player 2 wins.*Look at heap 1.*Take 1 from heap 1.*unbalanced/);
  for (const [tab, content] of [
    ["Why", "h3"],
    ["Table", "mark"],
    ["Graph", "img"],
  ]) {
    await visitor.press(tab);
    await page.locator(`.panel ${content}`).first().waitFor();
    await visitor.assertAccessible();
  }
  assert.ok(await page.locator(".graph").evaluate((image) => image.decode().then(() => image.naturalWidth)));
  await visitor.leave();
});

test("marks get the smallest counterexample", async () => {
  const visitor = await visit("#game=subtraction&set=1,3,4");
  await visitor.press("Quiz");
  const check = async (marks, verdict) => {
    for (const mark of marks) await visitor.press(String(mark));
    await visitor.press("Check");
    await visitor.page.getByText(verdict).waitFor();
  };
  await check([0, 2, 5, 10], "You marked 5, but the mover wins it: take 3");
  await check([5], "7 is losing, and you have not marked it");
  await check([7, 9, 10, 14, 16, 21, 23], "Right:");
  await visitor.leave();
});
