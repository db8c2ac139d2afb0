import { execFile } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Page, Route } from "@playwright/test";
import type { Variable } from "corkboard-client";
import {
  box,
  button,
  card,
  drag,
  expectAccessible,
  field,
  newWidget,
  row,
  saved,
} from "../../page/test/screen";
import { ALONE, baseUrl, expect, test, threeNotes, tokenFor } from "./server";

const web = fileURLToPath(new URL("../..", import.meta.url));
const docs = ["docs/client.md", "docs/screens.md", "src/web/client/README.md"]
  .map((name) => readFileSync(join(web, "../..", name), "utf8"))
  .join("\n");

/** A block of code under a heading of the docs: the first, unless `n` says otherwise. */
const example = (heading: string, n = 0) =>
  [...(docs.split(`# ${heading}\n`)[1] ?? "").matchAll(/```tsx?\n(.*?)```/gs)][n]?.[1] ?? "";

const FILES = {
  "package.json": '{"type": "module"}',
  "your-app.ts": `
    const given = new URLSearchParams(location.search);
    export const [baseUrl, dashboardId] = [location.origin, given.get("id")!];
    export const getToken = async () => given.get("token")!;
    const PEOPLE = [{ principal: "user:u7", name: "Ann Lee" }, { principal: "group:g1", name: "Night shift" }];
    export const searchPeople = async (text: string) => PEOPLE.filter(({ name }) => name.includes(text));
    export const peopleByPrincipal = async (all: string[]) => PEOPLE.filter(({ principal }) => all.includes(principal));`,
  "workspace.tsx": example("A workspace in your app"),
  "widgets.tsx": example("Widget types"),
  "catalog.ts": example("Widget types", 1),
  "trips.tsx": example("Variables"),
  "trips-main.tsx": example("A workspace in your app")
    .replace('{ widgets } from "./widgets"', '{ trips } from "./trips"')
    .replace("widgets={widgets}", "widgets={{ trips }}"),
  "trips.html": `<!doctype html><div id="root"></div><script type="module" src="trips-main.tsx"></script>`,
  "parts.tsx": example("The parts"),
  "readme.tsx": example("corkboard-client"),
  "parts-main.tsx": `
    import { Corkboard } from "corkboard-client";
    import "corkboard-client/workspace.css";
    import { createRoot } from "react-dom/client";
    import { Start } from "./parts";
    import { baseUrl, dashboardId as id, getToken } from "./your-app";
    const api = new Corkboard({ baseUrl, token: getToken });
    api.get("/v1/dashboards/{id}", { path: { id } }).then((home) =>
      createRoot(document.getElementById("root")!).render(<Start api={api} home={home} />));`,
  "parts.html": `<!doctype html><main id="root"></main><script type="module" src="parts-main.tsx"></script>`,
  "workspace.html": `<!doctype html><html lang="en"><title>App</title>
    <header><h2>Ours</h2><input aria-label="Ours"><button>Ours</button></header>
    <div id="root"></div><script type="module" src="workspace.tsx"></script>`,
  "react.tsx": example("A dashboard in your app"),
  "gridstack.ts": example("With gridstack"),
  "react.html": `<!doctype html><html lang="en"><title>App</title>
    <main id="root" style="--corkboard-card: rgb(255, 250, 240)"></main><script type="module" src="react.tsx"></script>`,
  "gridstack.html": `<!doctype html><p id="status"></p><div class="grid-stack"></div>
    <script type="module" src="gridstack.ts"></script>`,
  "vite.config.js": `export default { base: "/app/", build: { rolldownOptions: { input: ["react.html", "gridstack.html", "workspace.html", "parts.html", "trips.html"] } } }`,
  "empty.config.js": "export default {}",
  "core.js": `
    import { Corkboard, DashboardSession } from "corkboard-client";
    const api = new Corkboard(JSON.parse(process.argv[2]));
    const session = new DashboardSession(api, (await api.post("/v1/dashboards", { body: { title: "Packed" } })).id);
    await session.reload();
    console.log(session.state.dashboard.title);`,
  "server.js": `
    import { Corkboard } from "corkboard-client";
    import { Dashboard } from "corkboard-client/dashboard";
    import { Workspace } from "corkboard-client/workspace";
    import { createElement } from "react";
    import { renderToString } from "react-dom/server";
    console.log(renderToString(createElement(Dashboard, { api: new Corkboard({}), id: "1", widgets: {} })));
    console.log(renderToString(createElement(Workspace, { api: new Corkboard({}), widgets: {} })));`,
  "types.ts": readFileSync(new URL("packed/types.ts", import.meta.url), "utf8"),
};

let app: string;

async function run(command: string, args: string[], cwd = app): Promise<string> {
  const { stdout } = await promisify(execFile)(command, args, { cwd }).catch((error) => {
    throw new Error(`${error.message}${error.stdout}`);
  });
  return stdout;
}

test.describe.configure({ mode: "serial" });
test.beforeAll(async () => {
  app = mkdtempSync(join(tmpdir(), "corkboard-app-"));
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(app, name), text);
  // scripts/test-web has just built it.
  const packed = await run(
    "npm",
    ["pack", "-w", "client", "--ignore-scripts", "--pack-destination", app],
    web,
  );
  await run("npm", [
    "install",
    "--prefer-offline",
    "--ignore-scripts",
    "--no-audit",
    `./${packed.trim()}`,
  ]);
});
test.afterAll(() => rmSync(app, { recursive: true }));

test("the packed core runs outside the checkout, with no peer installed", async ({ tenant }) => {
  const options = { baseUrl, token: await tokenFor({ sub: "owner", tenant }) };
  expect(await run("node", ["core.js", JSON.stringify(options)])).toBe("Packed\n");
});

test("the packed package installs nothing else, and its command works", async ({ as, tenant }) => {
  const installed = readdirSync(join(app, "node_modules")).filter((name) => !name.startsWith("."));
  expect(installed).toEqual(["corkboard-client"]);

  writeFileSync(join(app, "hosts.yaml"), "title: Hosts\npanels: []\n");
  const signedIn = ["--url", baseUrl, "--token", await tokenFor({ sub: "owner", tenant })];
  await run("node_modules/.bin/corkboard", ["import", "hosts.yaml", ...signedIn]);
  await expect.poll(() => as("owner").all("/v1/dashboards")).toMatchObject([{ title: "Hosts" }]);
});

test("the docs' examples type-check, build, and render on a server", async () => {
  // Linked, so the test needs no network.
  mkdirSync(join(app, "node_modules/@types"));
  for (const name of [
    "react",
    "react-dom",
    "react-grid-layout",
    "react-router",
    "gridstack",
    "@types/react",
    "@types/react-dom",
  ]) {
    symlinkSync(join(web, "node_modules", name), join(app, "node_modules", name));
  }
  const options = "--strict --noEmit --module preserve --target es2022 --jsx react-jsx".split(" ");
  await run(join(web, "node_modules/.bin/tsc"), [
    ...options,
    "types.ts",
    "react.tsx",
    "gridstack.ts",
    "workspace.tsx",
    "parts-main.tsx",
    "readme.tsx",
    "trips-main.tsx",
    "catalog.ts",
  ]);
  await run(join(web, "node_modules/.bin/vite"), ["build"]);
  await run(join(web, "node_modules/.bin/vite"), [
    "build",
    "--ssr",
    "catalog.ts",
    "--outDir",
    "scripts",
    "-c",
    "empty.config.js",
  ]);

  const assets = join(app, "dist/assets");
  for (const name of readdirSync(assets)) {
    expect(readFileSync(join(assets, name), "utf8"), "a browser loads no signer").not.toContain(
      "AWS4-HMAC",
    );
  }

  expect(await run("node", ["server.js"])).toMatch(/Loading….*Search dashboards/s);
  expect(FILES["workspace.tsx"].trimEnd().split("\n").length).toBeLessThanOrEqual(40);
  expect(FILES["react.tsx"].trimEnd().split("\n").length).toBeLessThanOrEqual(20);
});

test("an app that shows only <Dashboard> bundles no other screen", () => {
  const loadedBy = (name: string) =>
    [...readFileSync(join(app, "dist", name), "utf8").matchAll(/"\/app\/(.+?)"/g)]
      .map(([, file = ""]) => readFileSync(join(app, "dist", file), "utf8"))
      .join();
  const ofOtherScreens = ["Search dashboards", "queryHash", "corkboard-tiles"];
  for (const text of ofOtherScreens) {
    expect([text, loadedBy("workspace.html").includes(text)]).toEqual([text, true]);
    expect([text, loadedBy("react.html").includes(text)]).toEqual([text, false]);
  }
  expect(loadedBy("workspace.html").includes("rjsf"), "the form loads when it opens").toBe(false);
});

test.describe("in a browser", () => {
  test.skip(!process.env.CORKBOARD_CHROMIUM, "There is no browser.");

  const serveBuilt = (route: Route) =>
    route.fulfill({
      path: join(app, new URL(route.request().url()).pathname.replace("/app/", "dist/")),
    });

  async function visit(page: Page, name: string, id: string, claims: object) {
    await page.route("/app/**", serveBuilt);
    await page.route("/boards/**", (route) =>
      route.fulfill({ path: join(app, "dist/workspace.html") }),
    );
    const path = name === "workspace" ? "/boards/" : `/app/${name}.html`;
    await page.goto(`${path}?id=${id}&token=${await tokenFor(claims)}`);
  }

  test(
    "the workspace example has the app's router, theme, people and types",
    ALONE,
    async ({ page, as, tenant, publishCatalog }) => {
      const catalog = JSON.parse(await run("node", ["scripts/catalog.js"]));
      // The server knows of a limit that the app does not.
      catalog.types.alerts.schema.properties.maxRows.maximum = 50;
      await publishCatalog(catalog);
      await page.clock.install();
      await visit(page, "workspace", "", { sub: "owner", tenant });
      await expect(button(page, "New dashboard")).toHaveCSS("background-color", "rgb(11, 110, 79)");
      await button(page, "New dashboard").click();
      await field(page, "Title").pressSequentially("Fleet\n");
      await expect(page).toHaveURL(/\/boards\/dashboards\/\w{26}$/);
      const path = { id: page.url().slice(-26) };

      await newWidget(page, "Alerts");
      const rows = field(page, "Rows to show");
      await expect(rows).toHaveValue("10");
      await rows.fill("0");
      await button(page, "Save").click();
      await expect(rows).toHaveAccessibleDescription(/Enter at least 1/);
      await expectAccessible(page);
      await rows.fill("51");
      await page.getByLabel("Level").selectOption("critical");
      // The form closes if the server takes 3 s to refuse it.
      await page.clock.pauseAt(Date.now() + 60_000);
      await button(page, "Save").click();
      await expect(rows).toHaveAccessibleDescription(/50/);
      await page.clock.resume();
      await rows.fill("5");
      await button(page, "Save").click();
      await expect(page.getByText("The last 5 critical alerts")).toBeVisible();
      await button(page, "Add widget").click();
      await button(page, "Map").click();
      await page.getByLabel("Depot").pressSequentially("Leeds\n");
      await expect(page.getByText("Vans near Leeds")).toBeVisible();
      await saved(page);
      expect(await as("owner").all("/v1/dashboards/{id}/widgets", { path })).toMatchObject([
        { config: { maxRows: 5, level: "critical" }, typeVersion: 2, layout: { w: 8, h: 6 } },
        { config: { depot: "Leeds" } },
      ]);

      await button(page, "Share").click();
      await page.getByRole("combobox", { name: "With" }).fill("Night");
      await page.getByRole("option", { name: "Night shift" }).click();
      await page.keyboard.press("Enter");
      await expect(row(page, "group:g1")).toContainText("Night shift");
      await button(page, "Make a link").click();
      const address = await page.getByRole("link", { name: "/boards/shared#" }).innerText();
      await button(page, "Close").click();

      await page.getByRole("link", { name: "Dashboards" }).click();
      await page.getByLabel("Search dashboards").pressSequentially("flee");
      await expect(page).toHaveURL(/\/boards\/dashboards\?q=flee$/);
      await expect(page.getByRole("listitem")).toHaveText([/Fleet/]);
      const ownStyles = () =>
        page.locator("html, body, body > header *").evaluateAll((all) =>
          all.map((each) => {
            const { font, color, background, margin, padding, border, boxSizing } =
              getComputedStyle(each);
            return [font, color, background, margin, padding, border, boxSizing];
          }),
        );
      const beside = await ownStyles();
      await page
        .locator("link[rel=stylesheet]")
        .evaluateAll((all) => all.map((each) => each.remove()));
      expect(await ownStyles(), "no style reaches the app").toEqual(beside);

      await page.goto(address);
      await expect(page.getByText("Vans near Leeds")).toBeVisible();
    },
  );

  test(
    "code that is ahead of the catalog waits for it",
    ALONE,
    async ({ page, as, tenant, publishCatalog }) => {
      const body = { title: "Early", widgets: [{ type: "alerts", config: { rows: 3 } }] };
      const { id } = await as("owner").post("/v1/dashboards", { body });
      await page.clock.install();
      await visit(page, "workspace", id, { sub: "owner", tenant });
      await page.getByRole("link", { name: "Early" }).click();
      await expect(card(page, "Untitled")).toContainText("waiting for an update on the server");
      await publishCatalog(JSON.parse(await run("node", ["scripts/catalog.js"])));
      await page.clock.fastForward(5000);
      await expect(card(page, "Untitled")).toContainText("The last 3 alerts");
    },
  );

  test("the variables example fetches by the values in force, and by a link's", async ({
    page,
    as,
    tenant,
  }) => {
    const variables: Variable[] = [
      { name: "time", kind: "timeRange", default: { from: "now-24h", to: "now" } },
      { name: "depot", kind: "choice", options: ["Leeds", "York"], default: "Leeds" },
    ];
    const body = { title: "Fleet", variables, widgets: [{ type: "trips" }] };
    const { id } = await as("owner").post("/v1/dashboards", { body });
    const own = { path: { key: `corkboard.values.${id}` }, body: { value: { depot: "York" } } };
    await as("owner").put("/v1/me/settings/{key}", own);
    const asked: string[] = [];
    await page.route("/api/trips?*", async (route) => {
      const {
        depot,
        from = "",
        to = "",
      } = Object.fromEntries(new URL(route.request().url()).searchParams);
      const scheme = route
        .request()
        .headers()
        .authorization?.replace(/(Bearer) .*/, "$1");
      await route.fulfill({
        json: asked.push(`${depot} ${(Date.parse(to) - Date.parse(from)) / 3_600_000}h ${scheme}`),
      });
    });
    await page.route("/app/**", serveBuilt);
    await page.route("/boards/**", (route) =>
      route.fulfill({ path: join(app, "dist/trips.html") }),
    );
    await page.clock.install();
    await page.goto(`/boards/dashboards/${id}?token=${await tokenFor({ sub: "owner", tenant })}`);
    await expect(page.getByText("1 trips")).toBeVisible();
    await page.clock.fastForward(60_000);
    await expect(page.getByText("2 trips")).toBeVisible();

    const link = await as("owner").post("/v1/dashboards/{id}/links", {
      path: { id },
      body: { locked: { depot: "Leeds" } },
    });
    await page.goto(`/boards/shared?var-depot=York#${link.token}`);
    await expect(page.getByText("3 trips")).toBeVisible();
    await page.getByRole("combobox", { name: "time" }).selectOption("Last 7 days");
    await expect(page.getByText("4 trips")).toBeVisible();
    await page.reload();
    await expect(page.getByText("5 trips")).toBeVisible();
    expect(asked).toEqual([
      "York 24h Bearer",
      "York 24h Bearer",
      ...[24, 168, 168].map((hours) => `Leeds ${hours}h Link ${link.token}`),
    ]);
  });

  test("the parts work without the workspace", async ({ page, as, tenant }) => {
    const { id } = await threeNotes(as("owner"));
    await visit(page, "parts", id, { sub: "owner", tenant });
    await expect(page.getByRole("link", { name: "Notes" })).toBeVisible();
    await button(page, "Share").click();
    await button(row(page, "user:viewer"), "Remove").click();
    await expect(row(page, "user:")).toHaveCount(2);
  });

  test("the React example is a whole dashboard screen", async ({ page, as, tenant }) => {
    const { id, c, columns, texts, widgets } = await threeNotes(as("owner"));
    await page.clock.install();
    await visit(page, "react", id, { sub: "editor", tenant });
    await expect(card(page, "A")).toHaveCSS("background-color", "rgb(255, 250, 240)");
    // The default colours must survive a bundler too.
    await expect(card(page, "A")).toHaveCSS("border-top-style", "solid");
    await expectAccessible(page);

    await card(page, "A").getByLabel("Note").press("Control+Home");
    await page.keyboard.type("New: ");
    await drag(card(page, "B").getByRole("heading"), 106, 0);
    await button(page, "Edit B").click();
    await page.keyboard.type("ee\n");
    await button(page, "Add note").click();
    await expect(card(page, "Untitled")).toBeVisible();
    await saved(page);
    expect([await texts(), await columns()]).toEqual([
      ["New: Text of A", "Text of B", "Text of C", undefined],
      [0, 10, 16, 0],
    ]);
    expect((await widgets())[1]).toMatchObject({ title: "Bee" });

    await as("owner").patch("/v1/widgets/{id}", {
      path: { id: c },
      version: 1,
      body: { title: "Theirs" },
    });
    await page.clock.fastForward(5000);
    await expect(card(page, "Theirs")).toBeVisible();
  });

  test("the gridstack example saves a width of 1, and shows others' moves", async ({
    page,
    as,
    tenant,
  }) => {
    const { id, path, c, widgets } = await threeNotes(as("owner"));
    await page.clock.install();
    await visit(page, "gridstack", id, { sub: "editor", tenant });
    const item = (title: string) => page.locator(".grid-stack-item", { hasText: title });
    await item("A").hover();
    await drag(item("A").locator(".ui-resizable-se"), (-3 * (await box(item("A"))).width) / 4, 0);
    await expect
      .poll(async () => (await widgets())[0]?.layout)
      .toEqual({ x: 0, y: 0, w: 1, h: 4, minH: 1 });
    await expect(page.locator("#status")).toHaveText("saved");

    const body = { [c]: { x: 20, y: 0, w: 4, h: 4 } };
    await as("owner").patch("/v1/dashboards/{id}/layout", { path, version: "*", body });
    await page.clock.fastForward(5000);
    await expect(item("C")).toHaveAttribute("gs-x", "20");
  });
});
