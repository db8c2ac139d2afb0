import type { Page } from "@playwright/test";
import { FAULTS } from "../../client/test/network";
import {
  button,
  choose,
  drop,
  expect,
  expectAccessible,
  field,
  holdRead,
  row,
  test,
} from "./browser";
import { inject } from "./inject";

const heading = (page: Page, title: string) =>
  expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
const breadcrumb = (page: Page) => page.getByRole("navigation", { name: "Breadcrumb" });
const up = (page: Page, name: string) => breadcrumb(page).getByRole("link", { name }).click();

async function make(page: Page, what: string, title: string) {
  await button(page, what).click();
  await field(page, "Title").fill(title);
  await button(page, "Save").dblclick();
  await heading(page, title);
}

test("folders are made, shared by name, filled, moved and deleted, through every fault", async ({
  visit,
  as,
}) => {
  const api = as("owner");
  await api.put("/v1/me", { body: { displayName: "Head of finance" } });
  await as("editor").put("/v1/me", { body: { displayName: "Équipe ventes" } });
  await expect.poll(() => api.all("/v1/users")).toHaveLength(2);
  const page = await visit("owner");
  const met = await inject(page, FAULTS);

  await make(page, "New folder", "Finance");
  await button(page, "Share").click();
  const person = page.getByRole("combobox", { name: "With" });
  await person.fill("Nobody known");
  await person.press("Enter");
  await expect(page.getByRole("alert")).toContainText("Nobody has the id “Nobody known”");
  await expect(person).toHaveValue("Nobody known");
  await person.fill("equipe");
  await expect(page.getByRole("option", { selected: true, name: "Équipe ventes" })).toBeVisible();
  await expectAccessible(page);
  await person.pressSequentially("\n\nnext");
  await expect(row(page, "user:editor")).toContainText(/Équipe ventes.*Given by Head of finance/);
  await expect(person).toHaveValue("next");
  await expect(page.getByRole("alert")).toBeHidden();
  await button(page, "Close").click();

  await make(page, "New folder", "Payroll");
  await button(page, "Share").click();
  await expect(row(page, "user:editor")).toContainText("Inherited from Finance");
  await expect(button(page, "Remove")).toHaveCount(0);
  await page.getByLabel("Keep private").dblclick();
  await expect(page.getByRole("region", { name: "Lose the role" })).toContainText("Équipe ventes");
  await button(page, "Keep private").dblclick();
  await expect(page.getByRole("dialog")).toHaveCount(1);
  await expect(row(page, "user:editor")).toHaveCount(0);
  await button(page, "Close").click();
  await drop(page, { "a.json": { title: "Salaries", panels: [] } });
  await heading(page, "Salaries");
  await choose(page, "Make a copy");
  await heading(page, "Copy of Salaries");
  await expect(breadcrumb(page).getByRole("link")).toHaveText(["Dashboards", "Finance", "Payroll"]);
  await choose(page, "Move to a folder");
  await button(row(page, "Finance"), "Move here").dblclick();
  await button(page, "Move").dblclick();
  await expect(breadcrumb(page).getByRole("link")).toHaveText(["Dashboards", "Finance"]);

  await up(page, "Finance");
  await expect(page.getByRole("listitem")).toHaveText([/Payroll.*private/, /Copy of Salaries/]);
  await make(page, "New dashboard", "Budget");
  await up(page, "Finance");
  await choose(page, "Delete");
  await expect(page.getByRole("dialog")).toContainText("Only an empty folder can be deleted.");
  await expect(button(page, "Delete for good")).toHaveCount(0);
  await button(page, "Cancel").click();

  await make(page, "New folder", "Drafts");
  await choose(page, "Rename");
  await field(page, "Title").fill("Old drafts");
  await button(page, "Save").click();
  await heading(page, "Old drafts");
  await choose(page, "Move");
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([
    /Top level/,
    /Finance.*It is here/,
    /Payroll/,
  ]);
  await button(row(page, "Top level"), "Move here").click();
  await button(page, "Move").click();
  await expect(breadcrumb(page)).toHaveText("Dashboards");
  await choose(page, "Delete");
  await button(page, "Delete for good").dblclick();
  await heading(page, "Dashboards");

  const [finance, payroll] = await api.all("/v1/folders");
  expect(await api.all("/v1/folders")).toMatchObject([
    { title: "Finance", parentId: null },
    { title: "Payroll", parentId: finance?.id, inherits: false },
  ]);
  const all = () => api.all("/v1/dashboards");
  await expect.poll(all).toMatchObject([
    { title: "Salaries", folderId: payroll?.id },
    { title: "Copy of Salaries", folderId: finance?.id },
    { title: "Budget", folderId: finance?.id },
  ]);
  expect(met.length).toBeGreaterThanOrEqual(12);

  // Shared by itself, from a folder that stays hidden.
  await api.put("/v1/dashboards/{id}/grants/{principal}", {
    path: { id: (await all())[0]?.id ?? "", principal: "user:editor" },
    body: { role: "viewer" },
  });
  await page.getByLabel("Demo user").selectOption("editor");
  await expect(page.getByRole("listitem")).toHaveText([
    /^Finance$/,
    /^Budget/,
    /^Copy/,
    /^Salaries/,
  ]);
  await button(page, "Unfiled").click();
  await expect(page.getByRole("listitem")).toHaveText(["Finance"]);
  await page.getByRole("link", { name: "Finance" }).click();
  await expect(page.getByRole("listitem")).toHaveText([/^Budget/, /^Copy/]);
  await expect(page.getByRole("main")).not.toContainText(/New |Share|Drop/);
});

test("a copy is not offered until its folder is known, and then goes beside the original", async ({
  visit,
  as,
}) => {
  const folder = await as("owner").post("/v1/folders", { body: { title: "Finance" } });
  const { id } = await as("owner").post("/v1/dashboards", {
    body: { title: "Costs", folderId: folder.id },
  });
  const page = await visit("owner", "trash");
  const held = await holdRead(page, `/v1/folders/${folder.id}`);
  await page.goto(`/#/dashboards/${id}`);
  const read = await held();
  await button(page, "More").click();
  await expect(button(page, "Move to trash")).toBeVisible();
  await expect(button(page, "Make a copy")).toHaveCount(0);

  await read.continue();
  await button(page, "Make a copy").click();
  await heading(page, "Copy of Costs");
  await expect(breadcrumb(page).getByRole("link")).toHaveText(["Dashboards", "Finance"]);
});
