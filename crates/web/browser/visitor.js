// A person at the page, in real Chromium.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

/** `CHROMIUM` names the browser, if it is not on the PATH. */
export function startBrowser() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? found.find(existsSync);
  assert.ok(executablePath, "install Chromium, or name it in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export class Visitor {
  static async arrive(browser, server, hash, options = DESKTOP) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ reducedMotion: "reduce", permissions, ...options });
    const visitor = Object.assign(new Visitor(), { server, page: await context.newPage(), errors: [] });
    const { page, errors } = visitor;
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on(
      "request",
      (request) => /^data:/.test(request.url()) || request.url().startsWith(server.url) || errors.push(request.url()),
    );
    await page.goto(server.url + hash);
    return visitor;
  }

  /** Waits until the page is waiting for a person, and gives what it says. */
  async status() {
    const status = this.page.locator(".status:not([data-state=busy])[data-state]");
    await status.waitFor({ state: "attached" });
    return status.locator("p").innerText();
  }

  async isOver() {
    await this.status();
    return (await this.page.locator(".status").getAttribute("data-state")) === "over";
  }

  async press(name) {
    await this.page.getByRole("button", { name, exact: typeof name === "string" }).click();
    return this.status();
  }

  moves() {
    return this.page.locator(".moves li:not(.undone) .what").allInnerTexts();
  }

  /** The game as the page would send it to the server. */
  async board() {
    const fields = new URLSearchParams(new URL(this.page.url()).hash.slice(1));
    const { shape } = JSON.parse(await this.page.evaluate(() => sessionStorage.getItem("sprague-1-board")));
    const steps = (fields.get("moves")?.split("_") ?? []).slice(0, fields.get("at") ?? undefined);
    return { game: fields.get("game"), start: Number(fields.get("start")), steps, shape };
  }

  async pixels(points) {
    await this.page.locator(".board").scrollIntoViewIfNeeded();
    return this.page.locator(".board").evaluate((board, points) => {
      return points
        .map(([x, y]) => new DOMPoint(x, y).matrixTransform(board.getScreenCTM()))
        .map(({ x, y }) => ({ x, y }));
    }, points);
  }

  async drawWithMouse(points) {
    const [first, ...rest] = await this.pixels(points);
    await this.page.mouse.move(first.x, first.y);
    await this.page.mouse.down();
    for (const { x, y } of rest) await this.page.mouse.move(x, y, { steps: rest.length < 6 ? 6 : 1 });
    await this.page.mouse.up();
    return this.status();
  }

  /** Each frame has the pixel of each finger. */
  async touch(frames) {
    const device = await this.page.context().newCDPSession(this.page);
    for (const [at, fingers] of [...frames, []].entries()) {
      const type = at === 0 ? "touchStart" : fingers.length ? "touchMove" : "touchEnd";
      await device.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: fingers.map((finger, id) => ({ ...finger, id })),
      });
    }
    await device.detach();
    return this.status();
  }

  async drawWithFinger(points) {
    return this.touch((await this.pixels(points)).map((pixel) => [pixel]));
  }

  /** The line of a best move, for a hand to follow. */
  async bestLine() {
    const misere = this.page.url().includes("misere=1");
    return (await this.server.post("board/reply", { board: await this.board(), misere })).curve;
  }

  async assertAccessible() {
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate(() => window.axe.run());
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    assert.deepEqual(
      serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
      [],
    );
    assert.ok(
      await this.page.evaluate(() => document.documentElement.scrollWidth <= document.documentElement.clientWidth),
    );
  }

  async leave() {
    await this.assertAccessible();
    assert.deepEqual(this.errors, []);
    await this.page.context().close();
  }
}
