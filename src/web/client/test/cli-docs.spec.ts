import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { MAIN, NO_AWS, type Shell, test } from "./cli";
import { ROOT, startScript } from "./scripts.js";
import { expect } from "./server";

const run = promisify(execFile);

const blocksOf = (name: string, language: string) =>
  Array.from(
    readFileSync(join(ROOT, "docs", name), "utf8").matchAll(
      new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"),
    ),
    ([, block]) => block,
  );

/** Runs a page's `sh` blocks in order, and compares what they print with its `text` blocks. */
async function follow(shell: Shell, name: string, { tenant = "acme", setup = "" } = {}) {
  const { CORKBOARD_URL } = shell.env;
  const PATH = `${shell.dir}/node_modules/.bin:${NO_AWS.PATH}`;
  const env = { ...NO_AWS, CORKBOARD_URL, api: CORKBOARD_URL, HOME: shell.dir, PATH };
  const script = [setup, ...blocksOf(name, "sh")].join("\n").replaceAll("acme", tenant);
  const shown = blocksOf(name, "text").join("");

  const { stdout } = await run("bash", ["-ec", script], { cwd: shell.dir, env, timeout: 150_000 });

  expect(shown).not.toBe("");
  expect(stdout.replaceAll(tenant, "acme")).toBe(shown);
}

function install(shell: Shell) {
  shell.write(
    "node_modules/.bin/corkboard",
    `#!/bin/sh\nexec "${process.execPath}" "${MAIN}" "$@"\n`,
  );
  return run("chmod", ["+x", "node_modules/.bin/corkboard"], { cwd: shell.dir });
}

test.beforeEach(async () => {
  const hasTools = await run("sh", [
    "-c",
    "git --version && curl -V && jq -V && openssl version",
  ]).catch(() => false);
  test.skip(!hasTools && !process.env.CI, "It needs git, curl, jq and openssl.");
});

test("cli.md prints what it shows", async ({ shell, tenant }) => {
  await install(shell);
  shell.write(".gitconfig", "[user]\nname = Ann\nemail = ann@example.com\n");
  await follow(shell, "cli.md", { tenant });
});

test("starters.md prints what it shows, from the packed package", async ({ ownStack: shell }) => {
  const npm = (...args: string[]) => run("npm", [...args, "--ignore-scripts"], { cwd: shell.dir });
  const packed = await npm("pack", join(ROOT, "src/web/client"));
  shell.write("package.json", {});
  await npm("install", "--prefer-offline", "--no-audit", `./${packed.stdout.trim()}`);
  await follow(shell, "starters.md");
});

test("widget-types.md prints what it shows", async ({ ownStack: shell }) => {
  await install(shell);
  await follow(shell, "widget-types.md");
});

test("sign-in.md's own token signs in", async ({ shell }) => {
  const [, signIn = ""] = blocksOf("sign-in.md", "bash");
  shell.write("secret.txt", "0123456789abcdef".repeat(4));
  const { url, stop } = await startScript("run", [
    ...["--data", join(shell.dir, "data"), "--no-demo"],
    ...["--secret-file", join(shell.dir, "secret.txt"), "--set", "Audience=corkboard"],
  ]);
  try {
    const script = signIn.replace("localhost:3002", url);
    const { stdout } = await run("bash", ["-ec", script], { cwd: shell.dir, env: NO_AWS });
    expect([stdout]).toEqual(blocksOf("sign-in.md", "text"));
  } finally {
    await stop();
  }
});

for (const topic of ["api", "events", "folders", "grafana", "people", "roles", "variables"]) {
  const name = `${topic}.md`;
  test(`${name} prints what it shows`, ({ shell, tenant }) =>
    follow(shell, name, { tenant, setup: blocksOf("how-to.md", "sh")[0] }));
}
