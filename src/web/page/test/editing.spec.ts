import {
  BROKEN,
  box,
  button,
  card,
  choose,
  drag,
  expect,
  expectAccessible,
  field,
  holdWrite,
  newWidget,
  row,
  saved,
  swipe,
  test,
  threeNotes,
} from "./browser";

test("make a dashboard, then add, edit and remove widgets of each kind", async ({ visit, as }) => {
  await as("owner").post("/v1/me/posts", { body: { title: "Hello team" } });
  const page = await visit("owner");
  await expect(page.getByText("No dashboards yet.")).toBeVisible();
  await button(page, "New dashboard").click();
  await page.getByLabel("Title", { exact: true }).fill("Sales");
  await button(page, "Save").click();
  await expect(page.getByText("no widgets yet")).toBeVisible();
  await expect(page.getByRole("heading", { name: "Sales" })).toBeFocused();
  await expect(page).toHaveTitle("Sales – Corkboard");

  for (const [type, title, label, text, shown] of [
    ["Note", "note", "Text", "Ship it", "Ship it"],
    ["Number", "number", "Value", "1200.5", "1,200.5"],
    ["Bar chart", "chart", "Value", "-2", "Mon-2"],
    ["Posts", "posts", "Author's user id", "owner", "Hello team"],
    ["Todos", "todos", "Title", "todos", "Nothing to do."],
  ] as const) {
    await newWidget(page, type);
    await field(page, "Title").fill(title);
    await page.getByLabel(label, { exact: true }).fill(text);
    await expectAccessible(page);
    await button(page, "Save").click();
    await expect(page.getByRole("dialog")).toBeHidden();
    await expect(card(page, title)).toContainText(shown);
  }
  await button(page, "Edit chart").click();
  await button(page, "Add").click();
  await field(page, "Label").last().fill("9:30");
  await field(page, "Value").last().pressSequentially("1.05");
  await button(page, "Move up").last().click();
  await button(page, "Save").click();
  await expect(card(page, "chart")).toContainText("9:301.05Mon-2");
  await expectAccessible(page);

  await button(page, "Edit number").click();
  for (const text of ["1,5", "0x10"]) {
    await field(page, "Value").fill(text);
    await button(page, "Save").click();
    await expect(field(page, "Value")).toHaveAccessibleDescription(/Enter a number/);
    await expect(field(page, "Value")).toHaveValue(text);
  }
  await field(page, "Value").fill("9007199254740993");
  await button(page, "Save").click();
  await button(page, "Remove chart").click();
  await button(page, "Undo").click();
  await expect(card(page, "chart")).toBeFocused();
  await button(page, "Remove note").click();
  await saved(page);
  await page.reload();
  await expect(card(page, "number")).toContainText("9007199254740993");
  await expect(card(page, "chart")).toBeVisible();
  await expect(card(page, "note")).toBeHidden();
});

test("a drag and a resize are saved, and opening or clicking saves nothing", async ({
  visit,
  as,
}) => {
  const { id, a, widgets, revision } = await threeNotes(as("owner"));
  // With a gap above it, A is drawn elsewhere than it is stored.
  await as("owner").patch("/v1/dashboards/{id}/layout", {
    path: { id },
    version: "*",
    body: { [a]: { x: 0, y: 9, w: 4, h: 4 } },
  });
  const page = await visit("owner", `dashboards/${id}`);
  await card(page, "A").getByRole("heading").click();
  await page.setViewportSize({ width: 390, height: 700 });
  await expect(async () => expect((await box(card(page, "B"))).x).toBeLessThan(20)).toPass();
  await page.setViewportSize({ width: 1280, height: 700 });
  await expect(async () => expect((await box(card(page, "B"))).x).toBeGreaterThan(400)).toPass();
  await saved(page);
  expect(await revision()).toBe(2);

  await drag(card(page, "A").getByRole("heading"), 104, 0);
  await drag(card(page, "C").locator("+ .react-resizable-handle"), 104, 76);
  await saved(page);
  expect((await widgets()).map(({ layout }) => layout)).toMatchObject([
    { x: 2, y: 0, w: 4, h: 4 },
    { x: 8, y: 0, w: 4, h: 4 },
    { x: 16, y: 0, w: 6, h: 6, minH: 1 },
  ]);
});

test("the keyboard moves, resizes and edits", async ({ visit, as }) => {
  const { id, widgets } = await threeNotes(as("owner"));
  const page = await visit("owner", `dashboards/${id}`);
  await button(page, "Move B").focus();
  // The fifth step left runs into A and goes below it, and the step up passes it.
  for (const key of [
    ...Array(5).fill("ArrowLeft"),
    "ArrowUp",
    "Shift+ArrowRight",
    "Shift+ArrowDown",
  ]) {
    await page.keyboard.press(key);
  }
  await expect(page.getByText("Now at column 4, row 1, 5 wide and 5 high")).toBeAttached();
  await saved(page);
  expect((await widgets()).map(({ layout }) => layout)).toMatchObject([
    { x: 0, y: 5 },
    { x: 3, y: 0, w: 5, h: 5 },
    { x: 16, y: 0 },
  ]);

  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Title", { exact: true })).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(button(page, "Edit B")).toBeFocused();
});

test("a phone saves only its own layout", async ({ visit, as }) => {
  const { id, widgets } = await threeNotes(as("owner"));
  const desktop = (await widgets()).map(({ layout }) => layout);
  const page = await visit("owner", `dashboards/${id}`, {
    viewport: { width: 375, height: 900 },
    hasTouch: true,
  });
  await swipe(button(page, "Move B"), -160);
  await saved(page);

  expect((await widgets()).map(({ layout }) => layout)).toEqual(desktop);
  expect((await widgets()).map(({ layouts }) => layouts?.sm?.y)).toEqual([4, 0, 8]);
  await page.reload();
  await expect(page.getByRole("article").getByRole("heading")).toHaveText(["B", "A", "C"]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
});

test("the page follows a card that keys or a finger move past its edge, or that is new", async ({
  visit,
  as,
}) => {
  const widgets = [..."ABCDE"].map((title) => ({ type: "note", title, layout: { w: 24, h: 8 } }));
  const { id } = await as("owner").post("/v1/dashboards", { body: { title: "Tall", widgets } });
  const page = await visit("owner", `dashboards/${id}`, {
    viewport: { width: 375, height: 600 },
    hasTouch: true,
  });
  const titles = page.getByRole("article").getByRole("heading");
  await button(page, "Move A").focus();
  for (let press = 0; press < 4; press++) await page.keyboard.press("ArrowDown");
  await expect(titles).toHaveText([..."BCDEA"]);
  await expect(card(page, "A")).toBeInViewport({ ratio: 1 });

  await swipe(button(page, "Move A"), -(await box(button(page, "Move A"))).y, () =>
    expect
      .poll(() =>
        page.locator(".corkboard-grid").evaluate((grid) => grid.getBoundingClientRect().top),
      )
      .toBeGreaterThan(50),
  );
  await expect(titles).toHaveText([..."ABCDE"]);

  await newWidget(page, "Note");
  await button(page, "Save").click();
  await expect(card(page, "Untitled")).toBeInViewport({ ratio: 1 });
});

test("a move just before leaving, and typing just before the tab closes, are saved", async ({
  visit,
  as,
}) => {
  const { id, path, columns, texts } = await threeNotes(as("owner"));
  const page = await visit("owner", `dashboards/${id}`);
  await saved(page);
  // From here no timer can do the saving.
  await page.clock.pauseAt(Date.now() + 60_000);
  await button(page, "Move A").press("ArrowRight");
  await page.evaluate(() => location.assign("#/trash"));
  await expect.poll(columns).toEqual([1, 8, 16]);

  // The cards can be back before they are read again, and a save would wait for that read.
  await as("owner").patch("/v1/dashboards/{id}", { path, version: "*", body: { title: "Read" } });
  await page.goBack();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Read");
  await page.clock.runFor(100);
  await card(page, "B").getByRole("textbox").fill("Last words");
  await page.unrouteAll();
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.accept());
  await page.goto("/health");
  await asked;
  await expect.poll(texts).toContain("Last words");
});

test("a move that could not be saved waits, even on another view", async ({ visit, as }) => {
  const { id, columns } = await threeNotes(as("owner"));
  const page = await visit("owner", `dashboards/${id}`);
  await page.route("**/layout?*", (route) => route.fulfill(BROKEN));
  await button(page, "Move A").press("ArrowRight");
  await expect(page.getByRole("alert")).toContainText("The server broke.");
  await page.getByRole("link", { name: "Trash" }).click();
  await expect(page.getByRole("alert")).toContainText("“Notes” has changes that are not saved.");
  await page.getByRole("link", { name: "Open" }).click();
  await expect(page.getByRole("alert")).toContainText("The server broke.");

  await page.unroute("**/layout?*");
  await page.clock.fastForward(15_000);
  await saved(page);
  expect(await columns()).toEqual([1, 8, 16]);
});

test("an edit keeps numbers that a double cannot hold", async ({ visit, as }) => {
  const config = '{"text":"Old","id":12345678901234567891,"far":1E+400}';
  const body = new Blob([
    `{"title": "Big", "widgets": [{"type": "note", "title": "A", "config": ${config}}]}`,
  ]);
  const { id } = await as("owner").post("/v1/dashboards", { body });
  const page = await visit("owner", `dashboards/${id}`);
  await button(page, "Edit A").press("Enter");
  await page.getByRole("textbox", { name: "Text", exact: true }).fill("New");
  const sent = page.waitForRequest("/v1/widgets/*");
  await button(page, "Save").click();

  expect((await sent).postData()).toContain(config.replace("Old", "New"));
});

test("restore a revision, copy, and restore from the trash", async ({ visit, as }) => {
  const { id } = await threeNotes(as("owner"));
  const page = await visit("owner", `dashboards/${id}`);
  await button(page, "Remove A").click();
  await expect(card(page, "A")).toBeHidden();
  await choose(page, "History");
  await button(row(page, "Created"), "Restore").click();
  await expect(card(page, "A")).toBeVisible();

  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(button(page, "More")).toBeFocused();
  await expect(page.getByText("Library widgets keep their own history")).toBeVisible();
  await choose(page, "Make a copy");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Copy of Notes");
  await choose(page, "Move to trash");
  await button(row(page, "Copy of Notes"), "Restore").click();
  await expect(card(page, "A")).toBeVisible();
});

test("Undo gives the card the focus, even before its removal is answered", async ({
  visit,
  as,
}) => {
  const { id, a } = await threeNotes(as("owner"));
  const page = await visit("owner", `dashboards/${id}`);
  const held = await holdWrite(page, `**/widgets/${a}`);
  await button(page, "Remove A").click();
  await button(page, "Undo").click();
  await (await held()).continue();
  await expect(card(page, "A")).toBeFocused();
});
