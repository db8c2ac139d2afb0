import type { BrowserContextOptions, Locator, Page } from "@playwright/test";
import { test as base, expect } from "../../client/test/server";

export { expect, threeNotes } from "../../client/test/server";

/** `visit` opens the page in a browser of its own, as a demo user in the test's tenant. */
export const test = base.extend<{
  visit: (user: string, route?: string, options?: BrowserContextOptions) => Promise<Page>;
}>({
  visit: async ({ browser, tenant, baseURL }, use) => {
    const faults: string[] = [];
    await use(async (user, route = "", options = {}) => {
      const page = await browser.newPage(options);
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("request", (request) => {
        if (/^http/.test(request.url()) && !request.url().startsWith(`${baseURL}/`))
          faults.push(request.url());
      });
      await page.route("/dev/token", (token) =>
        token.continue({ postData: { ...token.request().postDataJSON(), tenant } }),
      );
      await page.addInitScript((name) => {
        sessionStorage.setItem("user", sessionStorage.getItem("user") ?? name);
      }, user);
      await page.goto(`/#/${route}`);
      return page;
    });
    for (const context of browser.contexts()) await context.close();
    expect(faults).toEqual([]);
  },
});

export const card = (page: Page, name: string) => page.getByRole("article", { name, exact: true });

export const button = (scope: Page | Locator, name: string) =>
  scope.getByRole("button", { name, exact: true });

export const row = (page: Page, text: string) =>
  page.getByRole("listitem").filter({ hasText: text });

export const saved = (page: Page) =>
  expect(page.getByRole("status", { name: "Layout" })).toHaveText("Saved");

export async function drag(handle: Locator, dx: number, dy: number) {
  await handle.hover();
  const { x, y, width, height } = await box(handle);
  const { mouse } = handle.page();
  await mouse.down();
  await mouse.move(x + width / 2 + dx, y + height / 2 + dy, { steps: 8 });
  await mouse.up();
}

/** A drag with a finger, which Playwright has no call for. */
export async function swipe(handle: Locator, dy: number) {
  await handle.waitFor();
  const { x, y } = await box(handle);
  const chrome = await handle.page().context().newCDPSession(handle.page());
  for (let step = 0; step <= 8; step++) {
    const touchPoints = [{ x: x + 10, y: y + 10 + (dy * step) / 8 }];
    await chrome.send("Input.dispatchTouchEvent", {
      type: step ? "touchMove" : "touchStart",
      touchPoints,
    });
  }
  await chrome.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

export async function box(element: Locator) {
  const found = await element.boundingBox();
  if (!found) throw new Error(`${element} is not shown`);
  return found;
}
