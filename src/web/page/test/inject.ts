import type { Page, Request } from "@playwright/test";
import type { Fault } from "../../client/test/network";

/** The first attempt at each write, and at each list of dashboards, meets the next of the faults. */
export async function inject(page: Page, faults: readonly Fault[]): Promise<string[]> {
  const met: string[] = [];
  const underWay = new Set<Request>();
  const hung = new Set<Request>();
  /** The request that met an expired token, until the page asks for a new one. */
  let expired: string | undefined;
  // The clock skips to the timeout only when nothing else is waiting for an answer.
  async function timeOutIfIdle() {
    if (hung.size === 0 || underWay.size > 0) return;
    hung.clear();
    await page.clock.fastForward(33_000);
  }
  const end = (request: Request) => underWay.delete(request) && timeOutIfIdle().catch(() => {});
  page.on("request", (request) => {
    underWay.add(request);
    if (request.url().endsWith("/dev/token")) expired = undefined;
  });
  page.on("requestfinished", end).on("requestfailed", end);

  await page.route("/v1/**", async (route) => {
    const request = route.request();
    const name = `${request.method()} ${request.url()} ${request.postData()}`;
    const isSpared = request.method() === "GET" && !request.url().includes("/v1/dashboards?q=");
    // A request renews its token only once, so its repeat must not meet another's expiry too.
    const isRefused = isSpared ? !!expired : expired === name;
    if (isSpared || met.includes(name))
      return isRefused ? route.fulfill({ status: 401 }) : route.continue();
    const fault = faults[met.length % faults.length];
    met.push(name);
    expired = fault === "expired token" ? name : undefined;
    if (fault === "429" || expired) return route.fulfill({ status: expired ? 401 : 429 });
    const response = await route.fetch();
    if (fault === "lost answer") return route.abort();
    if (fault === "hang") return hung.add(request) && end(request);
    await new Promise((resume) => setTimeout(resume, 150));
    await route.fulfill({ response });
  });
  return met;
}
