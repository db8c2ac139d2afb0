import type { Page } from "@playwright/test";
import { button, card, expect, saved, test, threeNotes } from "./browser";

async function move(page: Page, name: string, steps: number) {
  for (let step = 0; step < steps; step++) await button(page, `Move ${name}`).press("ArrowRight");
}

async function type(page: Page, field: string, text: string) {
  await button(page, "Edit A").click();
  await page.getByRole("textbox", { name: field }).fill(text);
}

async function save(page: Page) {
  await button(page, "Save").click();
  await expect(page.getByRole("dialog")).toBeHidden();
}

test("two editors move different widgets, and both moves hold", async ({ visit, as }) => {
  const { id, columns } = await threeNotes(as("owner"));
  const [owner, editor] = [
    await visit("owner", `dashboards/${id}`),
    await visit("editor", `dashboards/${id}`),
  ];
  await saved(owner);
  await move(editor, "B", 2);
  await saved(editor);
  await move(owner, "A", 1);

  await expect(owner.getByText("Both changes were kept.")).toBeVisible();
  expect(await columns()).toEqual([1, 10, 16]);
});

test("two editors move one widget, and the second chooses", async ({ visit, as }) => {
  const { id, columns } = await threeNotes(as("owner"));
  const [owner, editor] = [
    await visit("owner", `dashboards/${id}`),
    await visit("editor", `dashboards/${id}`),
  ];
  await saved(owner);
  await move(editor, "A", 3);
  await move(editor, "C", 1);
  await saved(editor);
  await move(owner, "A", 1);

  await expect(owner.getByRole("dialog")).toContainText(/Yours: column 2,.*Theirs: column 4,/);
  expect(await columns()).toEqual([3, 8, 17]);
  await button(owner, "Keep mine").click();
  await saved(owner);
  expect(await columns()).toEqual([1, 8, 17]);
});

test("two editors write one note, and both texts are kept", async ({ visit, as }) => {
  const { id } = await threeNotes(as("owner"));
  const [owner, editor] = [
    await visit("owner", `dashboards/${id}`),
    await visit("editor", `dashboards/${id}`),
  ];
  await type(owner, "Text", "From the owner");
  await type(editor, "Text", "From the editor");
  await save(editor);
  await button(owner, "Save").click();

  await expect(owner.getByRole("alert")).toContainText("Their text: From the editor");
  await expect(owner.getByRole("textbox", { name: "Text" })).toHaveValue("From the owner");
  await button(owner, "Keep both, mine as a new widget").click();
  await expect(card(owner, "A")).toContainText(["From the editor", "From the owner"]);
});

test("two editors change different fields of a widget, and both hold", async ({ visit, as }) => {
  const { id } = await threeNotes(as("owner"));
  const [owner, editor] = [
    await visit("owner", `dashboards/${id}`),
    await visit("editor", `dashboards/${id}`),
  ];
  await type(owner, "Text", "From the owner");
  await type(editor, "Title", "Renamed");
  await save(editor);
  await button(owner, "Save").click();
  await expect(owner.getByRole("alert")).toContainText("saving keeps both");
  await save(owner);

  await expect(card(owner, "Renamed")).toContainText("From the owner");
});

test("an edit to a widget that was removed meanwhile becomes a new one", async ({ visit, as }) => {
  const { id, a } = await threeNotes(as("owner"));
  const page = await visit("owner", `dashboards/${id}`);
  await type(page, "Text", "Still wanted");
  await as("editor").delete("/v1/widgets/{id}", { path: { id: a } });
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("removed this widget");
  await save(page);

  await expect(card(page, "A")).toContainText("Still wanted");
});

test("a rename keeps someone else's description", async ({ visit, as }) => {
  const { id, path } = await threeNotes(as("owner"));
  const page = await visit("owner", `dashboards/${id}`);
  await button(page, "Rename").click();
  await page.getByLabel("Title").fill("Mine");
  await as("editor").patch("/v1/dashboards/{id}", {
    path,
    version: 1,
    body: { description: "Theirs" },
  });
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("Someone else changed it first");
  await save(page);

  await expect(page.locator("hgroup")).toHaveText("MineTheirs");
});

test("an edit whose answer is lost does not collide with itself", async ({ visit, as }) => {
  const { id } = await threeNotes(as("owner"));
  const page = await visit("owner", `dashboards/${id}`);
  await type(page, "Text", "Once");
  await page.route("/v1/widgets/*", (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await save(page);

  await expect(card(page, "A")).toContainText("Once");
});
