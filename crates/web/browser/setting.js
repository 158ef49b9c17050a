// One server and one browser for a file of tests.

import { after, before } from "node:test";

import { startServer } from "./server.js";
import { startBrowser, Visitor } from "./visitor.js";

export const setting = {};

before(async () => {
  [setting.server, setting.browser] = await Promise.all([startServer("--memory", "1G"), startBrowser()]);
});
after(() => Promise.all([setting.server.stop(), setting.browser.close()]));

export async function visit(hash, options) {
  const visitor = await Visitor.arrive(setting.browser, setting.server, hash, options);
  await visitor.status();
  return visitor;
}
