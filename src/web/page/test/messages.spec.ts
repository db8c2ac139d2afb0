import type { Variable } from "corkboard-client";
import { Corkboard } from "corkboard-client";
import { tokenFor } from "../../client/test/server";
import {
  BROKEN,
  box,
  button,
  card,
  choose,
  drag,
  drop,
  expect,
  expectAccessible,
  field,
  nextPoll,
  row,
  saved,
  test,
  threeNotes,
} from "./browser";

test("a refusal shows where it happened, goes with its dialog, and leaves the status alone", async ({
  visit,
  as,
}) => {
  const { id, a } = await threeNotes(as("owner"));
  await as("owner").patch("/v1/widgets/{id}", {
    path: { id: a },
    version: 1,
    body: { title: "A2" },
  });
  const page = await visit("owner", `dashboards/${id}`);
  const refusal = page.getByRole("dialog").getByRole("alert");
  const person = page.getByRole("combobox", { name: "With" });
  await button(page, "Share").click();
  await person.pressSequentially("group: ops\n");
  await expect(refusal).toContainText("has a space after the colon");
  await person.fill("");
  await person.pressSequentially("user:mistyped\n");
  await expect(row(page, "user:mistyped")).toContainText("matches nobody");
  await expect(refusal).toBeHidden();
  await person.pressSequentially("user:owner\n");
  await expect(refusal).toContainText("Could not give user:owner access.");
  await button(page, "Close").click();
  await expect(page.getByRole("alert")).toBeHidden();
  await saved(page);

  await page.route("**/restore", (route) =>
    route.fulfill({ status: 403, json: { detail: "No." } }),
  );
  await choose(page, "History");
  await button(row(page, "Created"), "Restore").click();
  await expect(refusal).toHaveText("Could not restore it. No.");
  await page.keyboard.press("Escape");
  await expect(button(page, "More")).toBeFocused();
  await expect(page.getByRole("alert")).toBeHidden();
  await saved(page);
});

test("a move first names who gains, who loses and the links that end, and the activity tells of it", async ({
  visit,
  as,
}) => {
  const folder = (title: string, principal: string, role: "owner" | "viewer", inherits = true) =>
    as("editor").post("/v1/folders", { body: { title, inherits, grants: [{ principal, role }] } });
  const from = await folder("Old", "user:owner", "owner");
  const to = await folder("New", "group:sales", "viewer", false);
  const path = { id: to.id, principal: "user:owner" };
  await as("editor").put("/v1/folders/{id}/grants/{principal}", { path, body: { role: "editor" } });
  const { id } = await as("editor").post("/v1/dashboards", {
    body: { title: "Plan", folderId: from.id },
  });
  await as("owner").post("/v1/dashboards/{id}/links", { path: { id } });
  const folderId = async () =>
    (await as("editor").get("/v1/dashboards/{id}", { path: { id } })).folderId;

  const page = await visit("owner", `dashboards/${id}`);
  await choose(page, "Move to a folder");
  await expect(row(page, "New")).toContainText("private");
  await button(row(page, "New"), "Move here").click();
  await expect(page.getByRole("region", { name: "Gain access" })).toContainText("group:sales");
  await expect(page.getByRole("region", { name: "Lose the role" })).toContainText("user:owner");
  await expect(page.getByRole("dialog")).toContainText(
    /Your own role will be editor.*One public link ends for good/,
  );
  await expectAccessible(page);
  expect(await folderId()).toBe(from.id);
  await button(page, "Move").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await folderId()).toBe(to.id);

  await as("editor").delete("/v1/folders/{id}", { path: { id: from.id } });
  await as("editor").patch("/v1/folders/{id}", {
    path: { id: to.id },
    version: "*",
    body: { inherits: true },
  });
  await page.getByLabel("Demo user").selectOption("admin");
  await page.getByRole("link", { name: "Activity" }).click();
  await expect(row(page, "editor deleted the folder Old.")).toBeVisible();
  await expect(row(page, "editor stopped keeping the folder New private.")).toBeVisible();
  await page.getByRole("combobox", { name: "Dashboard" }).fill("pla");
  await page.getByRole("option", { name: "Plan" }).click();
  await expect(row(page, "folder Old")).toHaveCount(0);
  await page.getByRole("combobox", { name: "Person" }).fill("owner");
  await page.getByRole("listbox").getByRole("option", { name: "owner" }).click();
  await as("editor").delete("/v1/dashboards/{id}", { path: { id } });
  await page.reload();
  await expect(page.locator("li > span")).toHaveText([
    "owner moved the dashboard Plan (in the trash) from Old (since deleted) to New.",
    "owner made a public link to Plan (in the trash).",
  ]);
  await page.getByRole("link", { name: "Plan (in the trash)" }).last().click();
  await expect(button(row(page, "Plan"), "Restore")).toBeVisible();
});

test("links that work again or are stopped are named, and a suspended tenant gets a screen of its own", async ({
  visit,
  as,
  tenant,
  baseURL,
}) => {
  const { path } = await threeNotes(as("owner"));
  await as("owner").post("/v1/dashboards/{id}/links", { path });
  await as("owner").delete("/v1/dashboards/{id}", { path });
  const backend = new Corkboard({
    baseUrl: `${baseURL}`,
    token: await tokenFor({ backend: true }),
    tenant,
  });
  const plan = (body: object) => backend.patch("/v1/policy", { body });
  const page = await visit("admin", "trash");
  await button(row(page, "Notes"), "Restore").click();
  await expect(page.getByText("Its public link works again.")).toBeVisible();

  await plan({ allowLinks: false, maxDashboards: 5 });
  await page.reload();
  await button(page, "Share").click();
  await expect(row(page, "A link")).toContainText("stopped");
  await expect(button(page, "Make a link")).toHaveCount(0);
  await button(page, "Close").click();
  await page.getByRole("link", { name: "Policy" }).click();
  await expect(page.getByRole("region", { name: "Plan" })).toContainText(
    /Up to 5 dashboards.*does not include public links/,
  );

  // The server may take 30 s to follow a suspension, so this gives its answer at once.
  const json = { code: "tenant_suspended", detail: "This tenant is suspended." };
  // It begins with the read of the trash, since an earlier refusal would take away the link to it.
  let isSuspended = false;
  await page.route("/v1/**", (route) => {
    isSuspended ||= route.request().url().includes("/v1/trash");
    return isSuspended ? route.fulfill({ status: 403, json }) : route.fallback();
  });
  await page.getByRole("link", { name: "Trash" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("This account is suspended");
  await expect(page.getByRole("navigation")).toBeHidden();
  await expectAccessible(page);
  await page.unroute("/v1/**");
  await nextPoll(page);
  await expect(page.getByText("The trash is empty.")).toBeVisible();
});

test("whoever loses text to Keep mine, or a card to a removal, is told and can get it back", async ({
  visit,
  as,
}) => {
  const { id, b, texts, columns } = await threeNotes(as("owner"));
  const first = await visit("owner", `dashboards/${id}`);
  const second = await visit("editor", `dashboards/${id}`, {
    viewport: { width: 375, height: 700 },
  });
  const shared = "A long line that both of them keep. ".repeat(40);
  await button(second, "Edit A").click();
  await field(second, "Text").fill(`${shared}Second`);
  await card(first, "A").getByRole("textbox").fill(`${shared}First`);
  await expect.poll(texts).toContain(`${shared}First`);
  await button(second, "Save").click();
  await expect(second.getByRole("definition")).toHaveText([/Second$/, /First$/]);
  for (const side of await second.getByRole("definition").all())
    await expect(side).toBeInViewport({ ratio: 1 });
  await expectAccessible(second);
  await button(second, "Keep mine").click();
  await saved(second);

  await nextPoll(first);
  await expect(first.getByText("Someone else has replaced what you wrote in “A”.")).toBeVisible();
  await button(first, "Put mine back").click();
  await expect.poll(texts).toContain(`${shared}First`);

  await card(first, "B").getByRole("heading").hover();
  await first.mouse.down();
  await first.mouse.move(600, 200, { steps: 4 });
  await as("editor").delete("/v1/widgets/{id}", { path: { id: b } });
  await first.mouse.up();
  await button(first, "Bring the widget back").click();
  await expect.poll(columns).toEqual([0, 8, 16]);
});

test("a card that was removed offline, and edited meanwhile, can be brought back", async ({
  visit,
  as,
}) => {
  const { id, a } = await threeNotes(as("owner"));
  const page = await visit("owner", `dashboards/${id}`);
  await saved(page);
  await page.route("/v1/**", (route) => route.fulfill(BROKEN));
  await button(page, "Remove A").click();
  await expect(page.getByRole("alert")).toBeVisible();
  const body = { config: { text: "Written since" } };
  await as("editor").patch("/v1/widgets/{id}", { path: { id: a }, version: 1, body });
  await page.unroute("/v1/**");
  await page.clock.fastForward(15_000);

  await expect(
    page.getByText("You removed “A”, which someone else had just changed."),
  ).toBeVisible();
  await button(page, "Bring the widget back").click();
  await expect(card(page, "A")).toContainText("Written since");
  await expect(page.getByText("You removed")).toBeHidden();
});

test("a reopened form has today's text, and each step of a run can be restored", async ({
  visit,
  as,
}) => {
  const { id, widgets } = await threeNotes(as("owner"));
  const page = await visit("owner", `dashboards/${id}`);
  await button(page, "Edit A").click();
  await field(page, "Title").fill("Draft");
  await page.keyboard.press("Escape");
  await card(page, "A").getByRole("textbox").fill("good");
  await button(page, "Edit A").click();
  await expect(field(page, "Title")).toHaveValue("Draft");
  await expect(field(page, "Text")).toHaveValue("good");
  await field(page, "Text").fill("oops");
  await button(page, "Save").click();
  await expect(card(page, "Draft")).toContainText("oops");
  await saved(page);

  await choose(page, "History");
  await button(page, "1 earlier step").click();
  await expect(row(page, "good")).toBeVisible();
  await expectAccessible(page);
  await button(row(page, "good"), "Restore").click();
  await expect(card(page, "A")).toContainText("good");
  await expect(page.getByText("Someone else")).toBeHidden();
  expect((await widgets())[0]).toMatchObject({ title: "A", config: { text: "good" } });
});

test("warnings stay until they are dismissed, and a widget that is found opens at its card", async ({
  visit,
}) => {
  const page = await visit("owner");
  const panels = Array.from({ length: 30 }, (_, n) => ({
    type: "stat",
    title: `Panel ${n}`,
    gridPos: { x: 0, y: 8 * n, w: 24, h: 8 },
  }));
  await drop(page, {
    "a.json": { title: "Long", panels },
    "b.json": { title: "Odd", panels: [panels[0], 1] },
  });
  const warning = page.getByText("is not an object");
  await expect(warning).toBeVisible();
  await page.getByRole("link", { name: "Widgets" }).click();
  await page.clock.fastForward(60_000);
  await expect(warning).toBeVisible();
  for (const _ of ["a.json", "b.json"]) await button(page, "Dismiss").first().click();
  await expect(warning).toBeHidden();

  await page.getByLabel("Search widgets").fill("panel 25");
  await expect(page.getByRole("listitem")).toHaveText([/Panel 25.*on Long/]);
  await page.getByRole("link", { name: "Panel 25" }).click();
  await expect(card(page, "Panel 25")).toBeInViewport({ ratio: 1 });
  await expect(card(page, "Panel 25")).toBeFocused();
});

test("a card cannot shrink to nothing, and its tools never cover its title", async ({
  visit,
  as,
}) => {
  const title = "A title that takes all of the room there is";
  const widgets = [{ type: "note", title, layout: { w: 6, h: 6 } }];
  const { id } = await as("owner").post("/v1/dashboards", { body: { title: "Sizes", widgets } });
  const page = await visit("owner", `dashboards/${id}`);
  async function expectApart() {
    const heading = await box(card(page, title).getByRole("heading"));
    const tool = await box(button(page, `Move ${title}`));
    expect(tool.x >= heading.x + heading.width || tool.y >= heading.y + heading.height).toBe(true);
  }
  await card(page, title).hover();
  await expectApart();
  await drag(card(page, title).locator("+ .react-resizable-handle"), -300, -220);
  await saved(page);
  expect(
    (await as("owner").all("/v1/dashboards/{id}/widgets", { path: { id } }))[0]?.layout,
  ).toEqual({ x: 0, y: 0, w: 3, h: 2 });
  await expectApart();
});

test("todos tick once, reopen, show past the first page, and save by themselves after an outage", async ({
  visit,
  as,
}) => {
  const api = as("owner");
  for (let n = 1; n <= 50; n++) await api.post("/v1/me/todos", { body: { text: `Todo ${n}` } });
  const widgets = [{ type: "todos", title: "Mine", layout: { w: 12, h: 10 } }];
  const { id } = await api.post("/v1/dashboards", { body: { title: "Todos", widgets } });
  const done = async () =>
    (await api.all("/v1/me/todos")).filter((todo) => todo.done).map(({ text }) => text);
  const page = await visit("owner", `dashboards/${id}`);
  await page.getByLabel("Todo 49").dblclick();
  await expect.poll(done).toEqual(["Todo 49"]);
  await page.reload();
  await expect(page.getByRole("checkbox")).toHaveCount(49);
  await button(page, "Show done").click();
  await page.getByLabel("Todo 49").click();
  await expect.poll(done).toEqual([]);

  await field(page, "Add a todo").pressSequentially("  \n");
  await expect(field(page, "Add a todo")).toHaveValue("  ");
  await page.route("/v1/me/todos", (route) => route.fulfill(BROKEN));
  await field(page, "Add a todo").fill("The 51st");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("The 51st");
  await saved(page);
  await page.unroute("/v1/me/todos");
  await page.clock.fastForward(15_000);
  await expect(page.getByLabel("The 51st")).toBeInViewport();
  expect(await api.all("/v1/me/todos")).toHaveLength(51);
});

test("every screen is accessible and fits a phone, in German and in the dark", async ({
  visit,
  as,
}) => {
  const { id, a } = await threeNotes(as("owner"));
  await as("owner").post("/v1/widgets/{id}/promote", { path: { id: a } });
  const folder = await as("owner").post("/v1/folders", { body: { title: "Finanzen" } });
  const variables: Variable[] = [
    { name: "Zeitraum", kind: "timeRange", default: { from: "2027-01-01", to: "now" } },
    { name: "Lager", kind: "choice", multiple: true, options: ["Köln"], default: ["Köln"] },
  ];
  await as("owner").patch("/v1/dashboards/{id}", {
    path: { id },
    version: "*",
    body: { variables },
  });
  const options = {
    locale: "de",
    colorScheme: "dark",
    viewport: { width: 360, height: 700 },
  } as const;
  const page = await visit("admin", "", options);
  async function expectFit() {
    await expect(page.getByText("Wird geladen")).toHaveCount(0);
    await expectAccessible(page);
    const spill = (each: Element) => each.scrollWidth - each.clientWidth;
    for (const each of await page.locator("html, dialog").all())
      expect(await each.evaluate(spill)).toBe(0);
  }
  await expect(page.locator("time").first()).toHaveText(/^\d\d\.\d\d\.\d{4}, /);
  for (const [path, title] of [
    ["dashboards", "Dashboards"],
    [`folders/${folder.id}`, "Finanzen"],
    ["widgets", "Widgets"],
    [`widgets/${a}`, "A"],
    ["trash", "Papierkorb"],
    ["activity", "Aktivität"],
    ["policy", "Richtlinie"],
    [`dashboards/${id}`, "Notes"],
  ] as const) {
    await page.goto(`/#/${path}`);
    await expect(page).toHaveTitle(`${title} – Corkboard`);
    await expectFit();
  }
  for (const clicks of [
    ["Freigeben"],
    ["Widget hinzufügen"],
    ["Mehr", "Verlauf"],
    ["Mehr", "Umbenennen"],
    ["Mehr", "Variablen"],
    ["Mehr", "Variablen", "Neue Variable"],
    ["Mehr", "In Ordner verschieben"],
  ]) {
    for (const name of clicks) await button(page, name).click();
    await expectFit();
    await page.keyboard.press("Escape");
  }
});

test("history and warnings are in German too", async ({ visit, as }) => {
  const { id, a } = await threeNotes(as("owner"));
  await as("owner").delete("/v1/dashboards/{id}/widgets/{widgetId}", { path: { id, widgetId: a } });
  const page = await visit("owner", `dashboards/${id}`, { locale: "de" });
  await button(page, "Mehr").click();
  await button(page, "Verlauf").click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([
    /^„A“ entfernt/,
    /^Erstellt/,
  ]);
  await page.keyboard.press("Escape");

  await page.getByRole("link", { name: "Dashboards", exact: true }).click();
  const file = {
    title: "Hosts",
    panels: [{ id: 1, title: "CPU", gridPos: { x: 0, y: 0, w: 4, h: 4 } }],
  };
  const buffer = Buffer.from(JSON.stringify(file));
  await page
    .locator("[type=file]")
    .setInputFiles({ name: "a.json", mimeType: "application/json", buffer });
  await expect(
    page.getByText(/^Das Panel 'CPU' \(.+\) hat keinen Typ und erscheint als „\w+“\.$/),
  ).toBeVisible();
});
