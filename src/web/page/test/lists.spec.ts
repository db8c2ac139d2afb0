import {
  BROKEN,
  button,
  expect,
  expectAccessible,
  holdRead,
  nextPoll,
  row,
  test,
  threeNotes,
} from "./browser";

test("an open list follows sharing and revoking, and has stars", async ({ visit, as }) => {
  const page = await visit("viewer");
  await expect(page.getByText("No dashboards yet.")).toBeVisible();
  const { id } = await threeNotes(as("owner"));
  await expect.poll(() => as("viewer").all("/v1/dashboards")).toHaveLength(1);
  await nextPoll(page);
  await expect(row(page, "Notes")).toBeVisible();
  await expectAccessible(page);

  await button(page, "Starred").click();
  await expect(page.getByText("You have starred no dashboard here.")).toBeVisible();
  await button(page, "Starred").click();
  await button(page, "Star Notes").dblclick();
  await expect
    .poll(() => as("viewer").all("/v1/dashboards", { query: { starred: true } }))
    .toHaveLength(1);
  await page.reload();
  await expect(button(page, "Star Notes")).toHaveAttribute("aria-pressed", "true");

  // A hidden tab does not poll, so only the click can refresh it.
  await page.evaluate(() =>
    Object.defineProperty(document, "visibilityState", { value: "hidden" }),
  );
  await as("owner").delete("/v1/dashboards/{id}/grants/{principal}", {
    path: { id, principal: "user:viewer" },
  });
  await page.getByRole("link", { name: "Dashboards" }).click();
  await expect(page.getByText("No dashboards yet.")).toBeVisible();
});

test("Back keeps the search, the pages that were shown, and the place; and a list sorts", async ({
  visit,
  as,
}) => {
  for (let n = 0; n < 53; n++) {
    await as("owner").post("/v1/dashboards", {
      body: { title: n === 52 ? "Other" : `Sales ${n}` },
    });
  }
  await expect.poll(() => as("owner").all("/v1/dashboards")).toHaveLength(53);
  const page = await visit("owner");
  await page.getByLabel("Search dashboards").fill("sales");
  await expect(page.getByRole("listitem").first()).toContainText("Sales 51");
  await button(page, "Show more").click();
  const last = page.getByRole("link", { name: "Sales 0" });
  await last.click();
  await expect(page.getByText("no widgets yet")).toBeVisible();
  await page.goBack();

  await expect(page.getByLabel("Search dashboards")).toHaveValue("sales");
  await expect(last).toBeInViewport();

  const links = page.getByRole("listitem").getByRole("link");
  await page.getByLabel("Search dashboards").fill("");
  await page.getByLabel("Sort").selectOption("By title");
  await expect(links.nth(3)).toHaveText("Sales 2");
  await page.getByLabel("Sort").selectOption("Oldest first");
  await expect(links.nth(3)).toHaveText("Sales 3");
  // An edit can take a minute to show in this order, so only the request tells it from creation's.
  const asked = page.waitForRequest(/sort=updatedAt&order=desc/);
  await page.getByLabel("Sort").selectOption("Last changed");
  await asked;
  await expect(links.first()).toHaveText("Other");
});

test("a list shows that it is loading, and that it failed", async ({ visit }) => {
  const page = await visit("owner");
  const held = await holdRead(page, "/v1/trash?*");
  await expect(page.getByText("No dashboards yet.")).toBeVisible();
  await page.getByRole("link", { name: "Trash" }).click();
  await expect(page.getByText("Loading…")).toBeVisible();
  // "Loading…" shows before the request is sent, so the next route could take it if added sooner.
  const first = await held();
  await page.route("/v1/trash?*", (route) => route.fulfill(BROKEN));
  await first.fulfill(BROKEN);
  await expect(page.getByRole("alert")).toContainText("The server broke.");

  await page.unroute("/v1/trash?*");
  await nextPoll(page);
  await expect(page.getByText("The trash is empty.")).toBeVisible();
});

test("the API reference works as it is filled in, with nothing but the local server", async ({
  visit,
}) => {
  const page = await visit("owner");
  await page.getByRole("link", { name: "API" }).click();
  for (const operation of ["Documents-putDocument", "Placing-saveLayout"]) {
    const block = page.locator(`#operations-${operation}`);
    await block.locator(".opblock-summary-control").click();
    // "Execute" is drawn before the example is filled in.
    await expect(block.locator("textarea")).toHaveValue(/{/);
    await button(block, "Execute").click();
    await expect(block.locator(".live-responses-table tbody .response-col_status")).toHaveText(
      /^20/,
    );
  }
});

test("a dashboard that is renamed onto the next page has one tile", async ({ visit, as }) => {
  const create = (title: string) => as("owner").post("/v1/dashboards", { body: { title } });
  const { id } = await create("Aardvark");
  for (let n = 0; n < 51; n++) await create(`Sales ${n}`);
  const titles = async () =>
    (await as("owner").all("/v1/dashboards", { query: { sort: "title" } })).map(
      ({ title }) => title,
    );
  await expect.poll(titles).toHaveLength(52);
  const page = await visit("owner", "dashboards?sort=title");
  await expect(row(page, "Aardvark")).toBeVisible();
  // A hidden tab does not poll, so the first page stays as it was read.
  await page.evaluate(() =>
    Object.defineProperty(document, "visibilityState", { value: "hidden" }),
  );
  await as("owner").patch("/v1/dashboards/{id}", {
    path: { id },
    version: 1,
    body: { title: "Zebra" },
  });
  await expect.poll(async () => (await titles()).at(-1)).toBe("Zebra");
  await button(page, "Show more").click();
  await expect(row(page, "Zebra")).toBeVisible();
  await expect(page.getByRole("listitem")).toHaveCount(52);
});

test("a folder keeps the sort and is searched with its subfolders, and a failed search stays failed", async ({
  visit,
  as,
}) => {
  const api = as("owner");
  const finance = await api.post("/v1/folders", { body: { title: "Finance" } });
  const payroll = await api.post("/v1/folders", {
    body: { title: "Payroll", parentId: finance.id },
  });
  await api.post("/v1/dashboards", { body: { title: "Costs inside", folderId: payroll.id } });
  await api.post("/v1/dashboards", { body: { title: "Costs outside" } });
  const page = await visit("owner");
  await page.getByLabel("Sort").selectOption("By title");
  await page.getByRole("link", { name: "Finance" }).click();
  await page.getByLabel("Search this folder").fill("costs");
  await expect(page.getByRole("listitem")).toHaveText([/Costs inside.*Finance \/ Payroll/]);
  await expect(page.getByLabel("Sort")).toHaveValue("title");

  const search = "/v1/dashboards?q=other*";
  await page.route(search, (route) => route.fulfill(BROKEN));
  await page.getByLabel("Search this folder").fill("other");
  await expect(page.getByRole("alert")).toBeVisible();
  const held = await holdRead(page, search);
  await nextPoll(page);
  await held();
  await expect(page.getByRole("alert")).toContainText("The server broke.");
  await expect(page.getByRole("listitem")).toHaveCount(0);
});
