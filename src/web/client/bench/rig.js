// A server whose table calls each take 5 ms longer, and the packed command line, installed outside
// the checkout.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { Agent, createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { promisify } from "node:util";
import { ROOT, startScript } from "../test/scripts.js";

const MILLIS_PER_CALL = 5;
const servers = [];
const calls = { reads: 0, writes: 0 };

export const app = mkdtempSync(join(tmpdir(), "corkboard-bench-"));

const run = (command, args, env) =>
  promisify(execFile)(command, args, {
    cwd: app,
    env: { ...process.env, ...env },
    maxBuffer: 1 << 28,
  });

async function start(script, isReady, ...options) {
  const server = await startScript(script, ["--data", join(app, script), ...options], isReady);
  servers.push(server);
  return server.url;
}

/** Delays and counts the table's calls. Those for its stream pass as they are. */
async function slowed(engine) {
  const agent = new Agent({ keepAlive: true });
  const relay = createServer({ keepAliveTimeout: 0 }, async (incoming, outgoing) => {
    const { method, headers } = incoming;
    const operation = headers["x-amz-target"] ?? "";
    if (!operation.includes("Streams")) {
      calls[/Put|Update|Delete|Write/.test(operation) ? "writes" : "reads"]++;
      await pause(MILLIS_PER_CALL);
    }
    const onward = request(engine, { method, headers, agent }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  });
  await once(relay.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${relay.address().port}`;
}

/** Waits for the stream's consumer, so that its calls count for the work that caused them. */
async function settle() {
  for (let seconds = 0; seconds < 3600; seconds += 3) {
    const before = calls.reads + calls.writes;
    await pause(3000);
    if (calls.reads + calls.writes === before) return { ...calls };
  }
  throw new Error("The table's calls did not end.");
}

/** Runs the command, and gives its results with what it cost. */
export async function measure(...args) {
  const before = await settle();
  const started = performance.now();
  const env = {
    CORKBOARD_URL: baseUrl,
    CORKBOARD_TOKEN: token,
    NODE_OPTIONS: "--require ./usage.cjs",
  };
  const { stdout } = await run(join(app, "node_modules/.bin/corkboard"), [...args, "--json"], env);
  const seconds = (performance.now() - started) / 1000;
  const after = await settle();
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(readFileSync(join(app, "usage.json")));
  return {
    ...JSON.parse(stdout),
    seconds,
    cpu: (userCPUTime + systemCPUTime) / 1e6,
    megabytes: maxRSS / 1024,
    calls: after.reads + after.writes - before.reads - before.writes,
    writes: after.writes - before.writes,
  };
}

/** Checks what a run did, and prints it as a row of scripts/bench's table. */
export function note(work, { counts, seconds, cpu, megabytes, calls, writes }, expected) {
  assert.deepEqual(counts, expected);
  const cost = `${cpu.toFixed(1)} s of CPU and ${megabytes.toFixed(0)} MB in the command`;
  console.log(
    `| ${work} | ${seconds.toFixed(1)} s; ${cost}; ${calls} table calls, ${writes} of them writes | | | |`,
  );
}

export let baseUrl;
export let token;

export async function withRig(work) {
  try {
    const engine = await start("engine", () => true);
    baseUrl = await start("run", ({ ok }) => ok, "--no-demo", "--dynamodb", await slowed(engine));
    const init = { method: "POST", body: '{"backend": true}' };
    ({ token } = await (await fetch(`${baseUrl}/dev/token`, init)).json());

    const { stdout } = await run("npm", [
      "pack",
      "--silent",
      "--ignore-scripts",
      join(ROOT, "src/web/client"),
    ]);
    writeFileSync(join(app, "package.json"), "{}");
    await run("npm", [
      "install",
      "--offline",
      "--ignore-scripts",
      "--no-audit",
      `./${stdout.trim()}`,
    ]);
    writeFileSync(
      join(app, "usage.cjs"),
      'process.on("exit", () => require("fs").writeFileSync("usage.json", JSON.stringify(process.resourceUsage())));',
    );
    await work();
  } finally {
    for (const server of servers.reverse()) await server.stop();
    rmSync(app, { recursive: true });
  }
}

/** Eight widgets are a usual dashboard. */
export function sampleDocument(title, period = "7d", widgetCount = 8) {
  const widgets = Array.from({ length: widgetCount }, (_, n) => ({
    key: `chart-${n}`,
    type: "chart",
    title: `Chart ${n}`,
    config: { metric: `metric-${n}`, period },
    layout: { x: (n % 2) * 6, y: Math.floor(n / 2) * 4, w: 6, h: 4 },
  }));
  const grants = [
    { principal: "group:admins", role: "owner" },
    { principal: "everyone", role: "viewer" },
  ];
  return JSON.stringify({ title, grants, widgets });
}
