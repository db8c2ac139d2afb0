import type { BrowserContextOptions, Page, Route } from "@playwright/test";
import { test as base, expect } from "../../client/test/server";

export { ALONE, expect, threeNotes } from "../../client/test/server";
export * from "./screen";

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
      // It runs at the usual speed, and lets a test skip to the next poll or timeout.
      await page.clock.install();
      await page.goto(`/#/${route}`);
      return page;
    });
    for (const context of browser.contexts()) await context.close();
    expect(faults).toEqual([]);
  },
});

/** Skips to the next time that the page looks for others' changes. */
export const nextPoll = (page: Page) => page.clock.fastForward(5000);

/** Holds the next read of a URL, and gives it to the test once the page has sent it. */
export const holdRead = (page: Page, url: string) => hold(page, url, (method) => method === "GET");

/** Holds the next write to a URL, and gives it to the test once the page has sent it. */
export const holdWrite = (page: Page, url: string) => hold(page, url, (method) => method !== "GET");

async function hold(
  page: Page,
  url: string,
  wants: (method: string) => boolean,
): Promise<() => Promise<Route>> {
  const held: Route[] = [];
  await page.route(url, (route) =>
    held.length === 0 && wants(route.request().method()) ? held.push(route) : route.fallback(),
  );
  return async () => {
    await expect.poll(() => held.length, { intervals: [20] }).toBe(1);
    return held[0] as Route;
  };
}

/** An answer that the client does not retry by itself. */
export const BROKEN = {
  status: 500,
  json: { code: "internal_error", detail: "The server broke." },
};
