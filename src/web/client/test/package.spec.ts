import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { baseUrl, expect, test, tokenFor } from "./server";

const web = fileURLToPath(new URL("../..", import.meta.url));

const APP = `
import { Corkboard } from "corkboard-client";
import { useDashboard } from "corkboard-client/react";
import { createElement } from "react";
import { renderToString } from "react-dom/server";

const api = new Corkboard(OPTIONS);
const { id, title } = await api.post("/v1/dashboards", { body: { title: "Packed" } });
console.log(title.toUpperCase(), renderToString(createElement(() => useDashboard(api, id).status)));

export async function mistakes() {
  // @ts-expect-error no such route
  await api.get("/v1/dashboard");
  // @ts-expect-error the title is required
  await api.post("/v1/dashboards", { body: {} });
  // @ts-expect-error the version is required
  await api.patch("/v1/dashboards/{id}", { path: { id }, body: {} });
  // @ts-expect-error a list has no config
  return (await api.all("/v1/dashboards"))[0].config;
}
`;

test("the packed client installs, type-checks and runs outside the checkout", async ({
  tenant,
}) => {
  const app = mkdtempSync(join(tmpdir(), "corkboard-app-"));
  const run = (command: string, args: string[], cwd = app) =>
    execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });
  try {
    run("npm", ["pack", "-w", "client", "--pack-destination", app], web);
    // React is packed from the checkout too, so the test needs no network.
    const peers = [
      "react",
      "react-dom",
      "scheduler",
      "csstype",
      "@types/react",
      "@types/react-dom",
    ];
    run("npm", [
      "pack",
      "--ignore-scripts",
      ...peers.map((name) => join(web, "node_modules", name)),
    ]);
    const tarballs = readdirSync(app).map((name) => `./${name}`);
    writeFileSync(join(app, "package.json"), '{"type": "module"}');
    run("npm", ["install", "--offline", "--ignore-scripts", "--no-audit", ...tarballs]);

    const options = { baseUrl, token: await tokenFor({ sub: "owner", tenant }) };
    writeFileSync(join(app, "app.ts"), APP.replace("OPTIONS", JSON.stringify(options)));
    run(join(web, "node_modules/.bin/tsc"), ["--strict", "--module", "nodenext", "app.ts"]);
    expect(run("node", ["app.js"])).toBe("PACKED loading\n");
  } finally {
    rmSync(app, { recursive: true });
  }
});
