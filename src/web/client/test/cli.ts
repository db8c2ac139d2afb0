import { type ChildProcess, execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Corkboard } from "corkboard-client";
import { startScript } from "./scripts.js";
import { test as base, baseUrl, expect, tokenFor } from "./server";

export const MAIN = fileURLToPath(new URL("../dist/node/cli/main.js", import.meta.url));

/** Whatever the machine has, AWS's libraries find no real account and ask no metadata service. */
export const NO_AWS = {
  PATH: process.env.PATH,
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_CONFIG_FILE: "/dev/null",
  AWS_SHARED_CREDENTIALS_FILE: "/dev/null",
};

/** An empty folder, in which the command line runs as the user "owner". */
export class Shell {
  readonly dir = mkdtempSync(join(tmpdir(), "corkboard-cli-"));
  running?: ChildProcess;

  constructor(public env: Record<string, string>) {}

  run(...args: string[]): Promise<{ status: number; output: string }> {
    return new Promise((resolve) => {
      const options = { cwd: this.dir, env: { ...NO_AWS, ...this.env } };
      this.running = execFile(process.execPath, [MAIN, ...args], options, (error, out, err) =>
        // Whether there are lines of progress depends on the machine's load.
        resolve({
          status: error ? Number(error.code) : 0,
          output: out + err.replace(/^progress: .*\n/gm, ""),
        }),
      );
    });
  }

  /** Each result's status, by its key or else its file. */
  async statuses(...args: string[]): Promise<Record<string, string>> {
    const { results } = JSON.parse((await this.run(...args, "--json")).output);
    return Object.fromEntries(
      results.map((each: Record<string, string>) => [each.key ?? each.file, each.status]),
    );
  }

  write(file: string, content: string | object): void {
    const raw = typeof content === "string" || content instanceof Uint8Array;
    mkdirSync(dirname(join(this.dir, file)), { recursive: true });
    writeFileSync(join(this.dir, file), raw ? content : JSON.stringify(content));
  }

  read(file: string): string {
    return readFileSync(join(this.dir, file), "utf8");
  }

  replace(file: string, text: string, other: string): void {
    this.write(file, this.read(file).replace(text, other));
  }

  remove(file: string): void {
    rmSync(join(this.dir, file));
  }

  link(file: string, target: string): void {
    mkdirSync(dirname(join(this.dir, file)), { recursive: true });
    rmSync(join(this.dir, file), { force: true });
    symlinkSync(target, join(this.dir, file));
  }

  async becomeBackend(): Promise<void> {
    this.env.CORKBOARD_TOKEN = await tokenFor({ backend: true });
  }
}

/** The dashboard with a key, once the list has it. */
export async function withKey(api: Corkboard, key: string) {
  const find = async () => (await api.all("/v1/dashboards")).find((each) => each.key === key);
  await expect.poll(find).toBeDefined();
  const { id = "" } = (await find()) ?? {};
  return api.get("/v1/dashboards/{id}", { path: { id } });
}

export const documentOf = (api: Corkboard, key: string) =>
  api.get("/v1/documents/{key}", { path: { key } });

export const canOpen = (api: Corkboard, key: string) =>
  documentOf(api, key).then(
    () => true,
    (error) => (error.status === 404 ? false : Promise.reject(error)),
  );

export const test = base.extend<{ shell: Shell; ownStack: Shell }>({
  shell: async ({ tenant }, use) => {
    const token = await tokenFor({ sub: "owner", tenant });
    const shell = new Shell({ CORKBOARD_URL: baseUrl, CORKBOARD_TOKEN: token });
    await use(shell);
    rmSync(shell.dir, { recursive: true });
  },
  // The backend's shell on a server of its own, since a catalog and --all-tenants reach every tenant.
  ownStack: async ({ shell }, use) => {
    const { url, stop } = await startScript("run", [
      "--data",
      join(shell.dir, "data"),
      "--no-demo",
    ]);
    try {
      const answer = await fetch(`${url}/dev/token`, { method: "POST", body: '{"backend": true}' });
      shell.env = { CORKBOARD_URL: url, CORKBOARD_TOKEN: (await answer.json()).token };
      await use(shell);
    } finally {
      await stop();
    }
  },
});
