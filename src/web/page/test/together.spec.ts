import { button, card, choose, expect, field, nextPoll, saved, test, threeNotes } from "./browser";

const at = (x: number) => ({ x, y: 0, w: 4, h: 4 });

test("a move merges with someone else's, and whoever is overridden is told", async ({
  visit,
  as,
}) => {
  const { id, path, a, b, columns } = await threeNotes(as("owner"));
  const theyMove = (body: Record<string, object>) =>
    as("editor").patch("/v1/dashboards/{id}/layout", { path, version: "*", body });
  const page = await visit("owner", `dashboards/${id}`);
  await saved(page);
  // Their move comes just before the user's save, so no poll can see it first.
  const rivals = [() => theyMove({ [b]: at(10) })];
  await page.route("**/layout?*", async (route) => {
    await rivals.shift()?.();
    await route.continue();
  });
  await button(page, "Move A").press("ArrowRight");
  await expect(page.getByText("Your move was made on top of theirs.")).toBeVisible();
  expect(await columns()).toEqual([1, 10, 16]);

  rivals.push(() => theyMove({ [a]: at(4) }));
  await button(page, "Move A").press("ArrowRight");
  await expect.poll(columns).toEqual([2, 10, 16]);
  await saved(page);
  const overridden = page.getByText("Someone else’s move has changed where you put “A”.");
  await expect(overridden).toBeHidden();

  await theyMove({ [a]: at(5) });
  await nextPoll(page);
  await expect(overridden).toBeVisible();
});

test("an edit of a widget that someone has removed can bring it back", async ({ visit, as }) => {
  const { id, a, widgets } = await threeNotes(as("owner"));
  const page = await visit("owner", `dashboards/${id}`);
  await button(page, "Edit A").click();
  await field(page, "Text").fill("Mine");
  const path = { id: a };
  await as("editor").patch("/v1/widgets/{id}", { path, version: 1, body: { title: "Renamed" } });
  await as("editor").delete("/v1/widgets/{id}", { path });
  await button(page, "Save").click();
  await button(page, "Bring the widget back").click();

  await expect(card(page, "Renamed")).toContainText("Mine");
  await saved(page);
  expect((await widgets())[0]).toMatchObject({ id: a, title: "Renamed", config: { text: "Mine" } });
});

test("a drag keeps a move that arrives while the card is held", async ({ visit, as }) => {
  const { id, path, b, columns } = await threeNotes(as("owner"));
  const page = await visit("owner", `dashboards/${id}`);
  await card(page, "A").getByRole("heading").hover();
  await page.mouse.down();
  await page.mouse.move(150, 150, { steps: 4 });
  await as("editor").patch("/v1/dashboards/{id}/layout", {
    path,
    version: "*",
    body: { [b]: at(10) },
  });
  await as("editor").patch("/v1/dashboards/{id}", { path, version: 1, body: { title: "Arrived" } });
  await nextPoll(page);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Arrived");
  await page.mouse.up();

  await expect.poll(columns).toEqual([2, 10, 16]);
});

test("a form that was open during someone else's edit keeps both texts", async ({ visit, as }) => {
  const { id, a, texts } = await threeNotes(as("owner"));
  const page = await visit("owner", `dashboards/${id}`);
  await button(page, "Edit A").click();
  await field(page, "Text").fill("Mine");
  const body = { title: "Renamed", config: { text: "Theirs" } };
  await as("editor").patch("/v1/widgets/{id}", { path: { id: a }, version: 1, body });
  await nextPoll(page);
  await expect(card(page, "Renamed")).toBeAttached();
  await button(page, "Save").click();

  await expect(page.getByRole("alert")).toContainText(/Text.*YoursMine.*TheirsTheirs/);
  await button(page, "Keep both").click();
  await saved(page);
  expect(await texts()).toEqual(["Theirs", "Text of B", "Text of C", "Mine"]);
});

test("when access ends the dashboard goes, and what was typed stays", async ({ visit, as }) => {
  const { id } = await threeNotes(as("owner"));
  const page = await visit("editor", `dashboards/${id}`);
  await button(page, "Edit A").click();
  await field(page, "Text").fill("Still mine");
  await as("owner").delete("/v1/dashboards/{id}/grants/{principal}", {
    path: { id, principal: "user:editor" },
  });
  await nextPoll(page);
  await expect(page.getByText("is not shared with you")).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText(/Notes|Text of/);

  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText(/This was not saved.*Still mine/);
});

test("a rename keeps someone else's description, and asks before it replaces their title", async ({
  visit,
  as,
}) => {
  const { id, path } = await threeNotes(as("owner"));
  const page = await visit("owner", `dashboards/${id}`);
  const rename = async (title: string, body: object) => {
    await choose(page, "Rename");
    await field(page, "Title").fill(title);
    await as("editor").patch("/v1/dashboards/{id}", { path, version: "*", body });
    await button(page, "Save").click();
  };
  await rename("Mine", { description: "Theirs" });
  await expect(page.locator("hgroup")).toHaveText("MineTheirs");

  await rename("Again", { title: "Other" });
  await expect(page.getByRole("dialog")).toContainText(/Title.*YoursAgain.*TheirsOther/);
  await button(page, "Save").click();
  await expect(page.locator("hgroup")).toHaveText("AgainTheirs");
});

test("an idle tab polls every 30 s, and looks at once on input", async ({ visit, as }) => {
  const { id } = await threeNotes(as("owner"));
  const page = await visit("viewer");
  // The clock stops first, since a skip would time out a poll that had begun by itself.
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.goto(`/#/dashboards/${id}`);
  await card(page, "A").waitFor();
  const rename = (title: string) =>
    as("owner").patch("/v1/dashboards/{id}", { path: { id }, version: "*", body: { title } });
  const heading = page.getByRole("heading", { level: 1 });
  let polls = 0;
  page.on("request", (request) => request.url().includes("include=widgets") && polls++);
  await rename("Idle");
  await page.clock.fastForward(600_000);
  await expect(heading).toHaveText("Idle");

  await rename("Later");
  const idlePolls = polls;
  await page.clock.runFor(29_000);
  await page.clock.runFor(1000);
  await expect(heading).toHaveText("Later");
  await rename("Awake");
  await page.mouse.move(5, 5);
  await expect(heading).toHaveText("Awake");
  await rename("Quick again");
  await nextPoll(page);
  await expect(heading).toHaveText("Quick again");
  expect(polls - idlePolls).toBe(3);
});
