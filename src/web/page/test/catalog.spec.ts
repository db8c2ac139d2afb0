import {
  ALONE,
  button,
  card,
  expect,
  expectAccessible,
  field,
  newWidget,
  nextPoll,
  saved,
  test,
  threeNotes,
} from "./browser";

test(
  "the gallery and the forms follow the catalog",
  ALONE,
  async ({ visit, as, publishCatalog }) => {
    const { id, widgets } = await threeNotes(as("owner"));
    const gauge = {
      title: "Gauge",
      description: "Only in the catalog",
      schema: { properties: { limit: { type: "integer" } } },
    };
    const number = { schema: { properties: { value: { maximum: 100 } } } };
    await publishCatalog({ closed: true, types: { note: { retired: true }, number, gauge } });
    const page = await visit("owner", `dashboards/${id}`);
    await button(page, "Add widget").click();
    await expect(page.locator(".corkboard-types strong")).toHaveText(["Number", "Gauge"]);
    await page.keyboard.press("Escape");

    await newWidget(page, "Number");
    await field(page, "Value").fill("101");
    // The form closes if the server takes 3 s to refuse it.
    await page.clock.pauseAt(Date.now() + 60_000);
    await button(page, "Save").click();
    await expect(field(page, "Value")).toHaveAccessibleDescription(/100/);
    await page.clock.resume();
    await expectAccessible(page);
    await button(page, "Cancel").click();

    await newWidget(page, "Gauge");
    await field(page, "Limit").pressSequentially("7\n");
    await expect(card(page, "Untitled")).toHaveText(/gauge/);
    await saved(page);
    expect((await widgets()).slice(3)).toMatchObject([{ type: "gauge", config: { limit: 7 } }]);
  },
);

test(
  "a widget that is newer than the page asks for a reload",
  ALONE,
  async ({ visit, as, publishCatalog }) => {
    const { id, widgets } = await threeNotes(as("owner"));
    const page = await visit("owner", `dashboards/${id}`);
    await button(page, "Edit B").click();
    await field(page, "Text").fill("Typed in an old form");
    await publishCatalog({
      types: { note: { migrations: [[{ op: "move", from: "/text", path: "/body" }]] } },
    });
    await nextPoll(page);
    await expect(card(page, "A")).toContainText("needs a newer version of this page");
    await button(page, "Save").click();
    await expect(page.getByRole("dialog")).toBeHidden();
    await saved(page);
    expect((await widgets())[1]).toHaveProperty("config", { body: "Typed in an old form" });

    await expectAccessible(page);
    await Promise.all([page.waitForEvent("load"), button(card(page, "A"), "Reload").click()]);
  },
);
