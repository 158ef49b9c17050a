// Starts the real binary on a free port of loopback.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const TARGET = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../../target", import.meta.url));
export const BINARY = process.env.SPRAGUE ?? `${TARGET}/debug/sprague`;

export async function startServer(...flags) {
  const port = flags.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(BINARY, ["serve", "--no-open", ...port, ...flags], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(createInterface(child.stdout), "line");
  const [url] = line.match(/http\S+/);
  const post = async (route, body) => {
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    const response = await fetch(`${url}api/${route}`, request);
    const answer = await response.json();
    if (!response.ok || answer.refused) throw new Error(`${route}: ${JSON.stringify(answer)} for ${request.body}`);
    return answer;
  };
  const stop = () => child.kill() && once(child, "exit");
  return { url, post, stop, pid: child.pid };
}
