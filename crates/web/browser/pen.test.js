// The pen judges what the player sees.

import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./setting.js";
import { ANIMATED, DESKTOP, PHONE } from "./visitor.js";

test("a stroke over a disc is refused at that disc, and one beside it is played", async () => {
  const visitor = await visit("#start=3&players=two");
  const [one, two, three] = (await visitor.board()).shape.spots;
  const radius = await visitor.discRadius();
  for (const offset of [0, 0.7 * radius, -0.7 * radius]) {
    assert.match(await visitor.draw([three, [one[0], one[1] + offset], two]), /through a spot/);
    assert.equal(await visitor.page.locator(".fault").getAttribute("transform"), `translate(${one})`);
  }
  await visitor.draw([three, [one[0], one[1] + 3 * radius], two]);
  assert.deepEqual(await visitor.moves(), ["3(4)2"]);
  await visitor.leave();
});

test("a finger may be lifted on the far half of a disc that lies on a line", async () => {
  const visitor = await visit("#start=4&players=two&moves=1a3a", PHONE);
  const { spots } = (await visitor.board()).shape;
  const radius = await visitor.discRadius();
  const farSide = [spots[4][0] + 0.9 * radius, spots[4][1] + 0.2 * radius];
  await visitor.drawWithFinger([spots[3], [spots[4][0] - 3 * radius, spots[4][1] + 5], farSide]);
  assert.deepEqual(await visitor.moves(), ["1(5)3", "4(6)5"]);
  await visitor.leave();
});

test("taps enclose a spot of the line's own boundary, and a miss or a refusal keeps the picks", async () => {
  const visitor = await visit("#start=3&players=two&moves=1a2a");
  const { page } = visitor;
  await visitor.tap(1, 4, 2);
  assert.match(await visitor.status(), /line from spot 1 to spot 4 around spot 2/);
  const [corner] = await visitor.pixels([[40, 40]]);
  await page.mouse.click(corner.x, corner.y);
  assert.match(await visitor.status(), /no spot there/);
  assert.equal(await page.locator(".fault").count(), 1);
  assert.equal(await page.locator(".picked, .enclosed").count(), 3);
  await visitor.press("Draw it");
  assert.match(await page.locator(".moves li").last().innerText(), /\[[<>]?2\].*around spot 2/s);
  await visitor.leave();
});

test("a tap that makes no line is marked where it was made", async () => {
  const visitor = await visit("#start=4&players=two&moves=1a1ar2");
  const { spots } = (await visitor.board()).shape;
  const faultPlace = () => visitor.page.locator(".fault").getAttribute("transform");
  await visitor.tap(2, 3);
  assert.match(await visitor.status(), /share no region/);
  assert.equal(await faultPlace(), `translate(${spots[2]})`);
  await visitor.tap(3, 3, 4, 2);
  assert.match(await visitor.status(), /^This line\?.*cannot enclose/s);
  assert.equal(await faultPlace(), `translate(${spots[1]})`);
  await visitor.press("Draw it");
  assert.equal((await visitor.moves())[1], "3(6)3[4]");
  await visitor.leave();
});

test("zooming in leaves the discs as large as they were", async () => {
  const visitor = await visit("#start=5&players=two");
  const width = async () => (await visitor.page.locator(".core").first().boundingBox()).width;
  const before = await width();
  await visitor.press("Zoom in");
  await visitor.press("Zoom in");
  assert.ok(Math.abs((await width()) - before) < 1);
  await visitor.leave();
});

test("a stroke that begins during an animation is played", async () => {
  const visitor = await visit("#start=6&players=two", ANIMATED);
  await visitor.tap(1, 2);
  assert.equal(await visitor.page.locator(".board.moving").count(), 1);
  const { spots } = (await visitor.board()).shape;
  await visitor.draw([spots[3], spots[4]]);
  assert.deepEqual(await visitor.moves(), ["1(7)2", "4(8)5"]);
  await visitor.leave();
});

test("Enter draws the line on offer, Tab reaches its button, and the focus stays on a live spot nearby", async () => {
  const visitor = await visit("#start=4&players=two");
  const { page } = visitor;
  const focused = () => page.evaluate(() => document.activeElement.dataset.spot ?? document.activeElement.textContent);
  await page.locator('[data-spot="3"]').focus();
  for (const key of ["Enter", "Enter", "Tab"]) {
    await page.keyboard.press(key);
    await visitor.status();
  }
  assert.equal(await focused(), "Draw it");
  await page.locator('[data-spot="3"]').focus();
  await page.keyboard.press("Enter");
  await visitor.status();
  assert.deepEqual(await visitor.moves(), ["3(5)3"]);
  assert.match(await focused(), /^[35]$/);
  await visitor.leave();
});

for (const [name, device] of Object.entries({ laptop: { viewport: { width: 1280, height: 720 } }, DESKTOP, PHONE })) {
  test(`the board stays where it is from tap to tap on a ${name.toLowerCase()}`, async () => {
    const visitor = await visit("#start=5&players=two&moves=1a2a", device);
    const top = async () => (await visitor.page.locator(".board").boundingBox()).y;
    const before = await top();
    for (const spot of [1, 6, 3, 2]) {
      await visitor.tap(spot);
      assert.equal(await top(), before);
    }
    const { y, height } = await visitor.page.getByRole("button", { name: "Draw it" }).boundingBox();
    assert.ok(y + height <= device.viewport.height);
    await visitor.leave();
  });
}
