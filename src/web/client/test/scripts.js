// Servers for the tests and the benchmarks. It is JavaScript, since plain Node.js runs the benchmarks.
import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../../..", import.meta.url));

/**
 * Starts one of scripts/ on a free port, and waits until its /health answers as `isReady` wants.
 *
 * @param {string} script
 * @param {string[]} options
 * @param {(health: Response) => boolean} isReady
 */
export async function startScript(script, options, isReady = ({ ok }) => ok) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const child = spawn(join(ROOT, "scripts", script), ["--port", `${port}`, ...options], {
    stdio: ["ignore", "ignore", "inherit"],
  });
  const ended = once(child, "exit");
  async function stop() {
    child.kill();
    await ended;
  }
  for (let tries = 0; tries < 600 && child.exitCode === null; tries++) {
    if (await fetch(`${url}/health`).then(isReady, () => false)) return { url, stop };
    await pause(500);
  }
  await stop();
  throw new Error(`scripts/${script} did not start.`);
}

/** Below the system's own range, where any connection could take a port before its server does. */
async function freePort() {
  for (let tries = 0; tries < 100; tries++) {
    const port = randomInt(26_000, 30_000);
    const probe = createServer().listen(port, "127.0.0.1");
    if (await once(probe, "listening").catch(() => false)) {
      await once(probe.close(), "close");
      return port;
    }
  }
  throw new Error("100 ports were all in use.");
}
