import type { Page } from "@playwright/test";
import type { Corkboard, Variable } from "corkboard-client";
import { BROKEN, button, choose, expect, expectAccessible, field, row, test } from "./browser";

const VARIABLES: Variable[] = [
  { name: "time", kind: "timeRange", label: "Period", default: { from: "now-7d", to: "now" } },
  { name: "depot", kind: "choice", label: "Depot", options: ["Leeds", "York"], default: "Leeds" },
  { name: "vans", kind: "choice", label: "Vans", options: ["A", "B", "C"], multiple: true },
  { name: "q", kind: "text", label: "Search" },
];

async function fleet(owner: Corkboard) {
  const grants = [{ principal: "everyone", role: "editor" } as const];
  const { id } = await owner.post("/v1/dashboards", {
    body: { title: "Fleet", variables: VARIABLES, grants },
  });
  return { id, read: () => owner.get("/v1/dashboards/{id}", { path: { id } }) };
}

const select = (page: Page, name: string) => page.getByRole("combobox", { name, exact: true });
const routeOf = (page: Page) => page.url().split("#/")[1];

test("a person's values follow them, an address carries a view, and neither is an edit", async ({
  visit,
  as,
}) => {
  const { id, read } = await fleet(as("owner"));
  const page = await visit("reader", `dashboards/${id}`, { timezoneId: "Europe/Berlin" });
  await expect(page).toHaveURL(/\?var-time=now-7d\.\.now&var-depot=Leeds&var-vans=&var-q=$/);
  const plainView = routeOf(page);
  await select(page, "Depot").selectOption("York");
  await page.getByLabel("Vans: Any").click();
  await page.getByLabel("A", { exact: true }).check();
  await page.getByLabel("C", { exact: true }).check();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await field(page, "Search").pressSequentially("a&b?\n");
  await select(page, "Period").selectOption("From and to");
  await page.getByLabel("Period: from").fill("2020-01-01T01:00");
  await page.getByLabel("Period: to").fill("2020-01-02T01:00");
  await page.keyboard.press("Enter");
  const time = { from: "2020-01-01T00:00:00.000Z", to: "2020-01-02T00:00:00.000Z" };
  await expect
    .poll(
      async () =>
        (await as("reader").all("/v1/me/settings")).find(({ key }) => key.endsWith(id))?.value,
    )
    .toEqual({ time, depot: "York", vans: ["A", "C"], q: "a&b?" });

  const elsewhere = await visit("reader", `dashboards/${id}`);
  const colleague = await visit("editor", routeOf(page));
  for (const each of [elsewhere, colleague]) {
    await expect(select(each, "Depot")).toHaveValue("York");
    await expect(each.getByLabel("Vans: A, C")).toBeVisible();
    await expect(field(each, "Search")).toHaveValue("a&b?");
  }
  const sentBack = await visit("reader", plainView);
  await expect(select(sentBack, "Depot")).toBeEnabled();
  await expect(sentBack.getByLabel("Vans: Any")).toBeVisible();

  await button(page, "Reset").click();
  await expect(select(page, "Period")).toHaveValue("7d");
  await expect
    .poll(() =>
      as("reader").get("/v1/me/settings/{key}", { path: { key: `corkboard.values.${id}` } }),
    )
    .toHaveProperty("value", {});
  expect((await read()).revision).toBe(1);
});

test("editing a variable merges with someone else's edit, and asks if both changed one field", async ({
  visit,
  as,
}) => {
  const { id, read } = await fleet(as("owner"));
  const page = await visit("editor", `dashboards/${id}`);
  await choose(page, "Variables");
  await button(page, "Edit depot").click();
  await field(page, "Options").fill("Leeds\nYork\n\nHull\n");
  await field(page, "Label").fill("Mine");
  await expectAccessible(page);
  const variables = [{ ...(VARIABLES[1] as Variable), label: "Theirs", default: "York" }];
  await as("owner").patch("/v1/dashboards/{id}", { path: { id }, version: 1, body: { variables } });
  await button(page, "Save").click();
  await button(page, "Keep theirs").click();
  await button(page, "Save").click();

  await button(page, "New variable").click();
  await field(page, "Name").pressSequentially("depot\n");
  await expect(page.getByRole("alert")).toContainText("Another variable has that name.");
  await field(page, "Name").fill("when");
  await select(page, "Type").selectOption("Time range");
  await select(page, "Default").selectOption("Last 30 days");
  await button(page, "Save").click();
  await expect(row(page, "when")).toContainText("Last 30 days");
  await expectAccessible(page);
  expect((await read()).variables).toEqual([
    { ...variables[0], options: ["Leeds", "York", "Hull"] },
    { name: "when", kind: "timeRange", default: { from: "now-30d", to: "now" } },
  ]);
  await button(page, "Remove when").click();
  await expect(select(page, "when")).toHaveCount(0);
});

test("a link has a label, locks and the policy's longest life, and its visitor sets only the rest", async ({
  visit,
  as,
}) => {
  const { id } = await fleet(as("owner"));
  const admin = await visit("admin", "policy");
  await admin
    .getByRole("spinbutton", { name: "Days that a link may last" })
    .pressSequentially("10\n");
  await expect.poll(() => as("owner").get("/v1/policy")).toMatchObject({ maxLinkDays: 10 });

  const page = await visit("owner", `dashboards/${id}`);
  await button(page, "Share").click();
  const dialog = page.getByRole("dialog");
  await expect(page.getByLabel("The link expires").getByRole("option")).toHaveText([
    "For 10 days",
    "For a day",
    "For a week",
  ]);
  await page.getByLabel("Label, which").fill("For York");
  await page.getByLabel("Lock Depot").check();
  await dialog.getByRole("combobox", { name: "Depot" }).selectOption("York");
  await page.getByLabel("Lock Search").check();
  await button(page, "Make a link").click();
  await expect(page.getByRole("alert")).toContainText("Choose a value to lock");
  await page.getByLabel("Lock Search").uncheck();
  await button(page, "Make a link").click();
  await expect(row(page, "For York")).toContainText(/Depot is locked to York.*Until/);
  await expectAccessible(page);

  const address = await row(page, "For York").getByRole("link").innerText();
  const visitor = await visit("viewer", `${address.split("#/")[1]}?var-depot=Leeds&var-q=vans`);
  await expect(field(visitor, "Search")).toHaveValue("vans");
  await expect(visitor.getByRole("group", { name: "Variables" })).toContainText("DepotYork");
  await expect(select(visitor, "Depot")).toHaveCount(0);
  await expectAccessible(visitor);
});

test("home is the person's own or the policy's, and recent dashboards go when access does", async ({
  visit,
  as,
}) => {
  const { id } = await fleet(as("owner"));
  const grants = [{ principal: "everyone", role: "viewer" } as const];
  await as("owner").post("/v1/dashboards", { body: { title: "Start", grants } });
  const admin = await visit("admin", "policy");
  const panel = admin.getByRole("region", { name: "Home dashboards" });
  await expect.poll(async () => (await as("admin").all("/v1/dashboards")).length).toBe(2);
  await select(admin, "Home for").fill("group:ops");
  await select(admin, "Dashboard").fill("Sta");
  await admin.getByRole("option", { name: "Start" }).click();
  await button(panel, "Add").click();
  await expect(panel.getByRole("listitem")).toHaveText([/group:ops.*Start/]);
  await expectAccessible(admin);
  await admin.getByRole("link", { name: "Activity" }).click();
  await expect(row(admin, "changed the policy")).toContainText(
    "from nobody to the group ops (Start)",
  );

  const page = await visit("viewer", "home");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Start");
  // The recent ones are in the order in which their visits reach the server.
  await expect
    .poll(() => as("viewer").all("/v1/me/settings"))
    .toMatchObject([{ key: "corkboard.recent" }]);
  await page.getByRole("link", { name: "Dashboards", exact: true }).click();
  await page.getByRole("link", { name: "Fleet", exact: true }).click();
  await button(page, "Make Fleet my home").click();
  await page.getByRole("link", { name: "Dashboards", exact: true }).click();
  const shortcuts = page.getByRole("navigation", { name: "Home and recent" }).getByRole("link");
  await expect(shortcuts).toHaveText(["Fleet", "Fleet", "Start"]);
  await expectAccessible(page);

  await as("owner").delete("/v1/dashboards/{id}/grants/{principal}", {
    path: { id, principal: "everyone" },
  });
  await page.reload();
  await expect(shortcuts).toHaveText(["Start", "Start"]);
});

test("a choice that could not be kept is reported each time, also after a dismissal", async ({
  visit,
  as,
}) => {
  const { id } = await fleet(as("owner"));
  const page = await visit("reader", `dashboards/${id}`);
  await page.route("/v1/me/settings/corkboard.values.*", (route) =>
    route.request().method() === "PUT" ? route.fulfill(BROKEN) : route.fallback(),
  );

  for (const depot of ["York", "Leeds"]) {
    await select(page, "Depot").selectOption(depot);
    await expect(page.getByRole("alert")).toContainText("was not kept for next time");
    await button(page, "Dismiss").click();
    await expect(page.getByRole("alert")).toBeHidden();
  }
});
