import { type Corkboard, DashboardSession } from "corkboard-client";
import { expect, test, threeNotes } from "./server";

const at = (x: number, y = 0) => ({ x, y, w: 4, h: 4 });

async function open(api: Corkboard, id: string) {
  const session = new DashboardSession(api, id);
  await session.reload();
  return session;
}

test("it loads every page and saves nothing", async ({ as }) => {
  const widgets = Array.from({ length: 450 }, () => ({ type: "note" }));
  const { id } = await as("owner").post("/v1/dashboards", { body: { title: "Big", widgets } });
  const session = await open(as("owner"), id);
  await session.reload();

  expect(new Set(session.state.widgets.map((widget) => widget.id)).size).toBe(450);
  expect(session.state).toMatchObject({ status: "saved", dashboard: { revision: 1 } });
});

test("a burst of moves is one save, which keeps a position's other keys", async ({ as }) => {
  const { id, a, widgets, revision } = await threeNotes(as("owner"));
  const session = await open(as("owner"), id);
  for (const x of [1, 2, 3]) session.move({ [a]: at(x) });

  expect(session.state.status).toBe("saving");
  await expect.poll(() => session.state.status).toBe("saved");
  expect((await widgets())[0]?.layout).toEqual({ ...at(3), minH: 1 });
  expect(await revision()).toBe(2);
});

test("a move made during a save is saved after it", async ({ as }) => {
  const { id, a, columns } = await threeNotes(as("owner"));
  const later = [0];
  const api = as("owner", {
    fetch: (url, init) => {
      if (init.method === "PATCH") for (const x of later.splice(0)) session.move({ [a]: at(x) });
      return fetch(url, init);
    },
  });
  const session = await open(api, id);
  session.move({ [a]: at(2) });
  await session.flush();

  expect([await columns(), later, session.state.status]).toEqual([[0, 8, 16], [], "saved"]);
});

test("moves of different widgets merge, and one of a removed widget is dropped", async ({ as }) => {
  const { id, a, b, c, columns } = await threeNotes(as("owner"));
  const [mine, theirs] = [await open(as("owner"), id), await open(as("editor"), id)];
  theirs.move({ [b]: at(9) });
  await theirs.change(() =>
    as("editor").delete("/v1/dashboards/{id}/widgets/{widgetId}", { path: { id, widgetId: c } }),
  );
  mine.move({ [a]: at(1), [c]: at(17) });
  await mine.flush();

  expect(await columns()).toEqual([1, 9]);
  expect(mine.state).toMatchObject({ status: "saved", merged: true });
});

for (const [keep, expected] of [
  ["mine", [1, 10, 18]],
  ["theirs", [2, 8, 18]],
] as const) {
  test(`moves of one widget wait for a choice: ${keep}`, async ({ as }) => {
    const { id, a, b, c, columns } = await threeNotes(as("owner"));
    const [mine, theirs] = [await open(as("owner"), id), await open(as("editor"), id)];
    theirs.move({ [a]: at(2) });
    await theirs.flush();
    mine.move({ [a]: at(1), [b]: at(10) }, { dragged: a });
    mine.move({ [c]: at(18) });
    await mine.flush();

    expect(mine.state.conflicts).toMatchObject([{ widgetId: a, mine: at(1), theirs: at(2) }]);
    expect(await columns()).toEqual([2, 8, 16]);
    await mine.resolve(keep);
    expect(await columns()).toEqual(expected);
    expect(mine.state.status).toBe("saved");
  });
}

test("a widget that only made way yields to someone else's move of it", async ({ as }) => {
  const { id, a, b, columns } = await threeNotes(as("owner"));
  const [mine, theirs] = [await open(as("owner"), id), await open(as("editor"), id)];
  theirs.move({ [b]: at(12) });
  await theirs.flush();
  mine.move({ [a]: at(8), [b]: at(8, 4) }, { dragged: a });
  await mine.flush();

  expect(await columns()).toEqual([8, 12, 16]);
});

test("moves outlast a failed save", async ({ as }) => {
  const { id, a, columns } = await threeNotes(as("owner"));
  let online = true;
  const api = as("owner", {
    retries: 0,
    fetch: (url, init) => (online ? fetch(url, init) : Promise.reject(new TypeError("offline"))),
  });
  const session = await open(api, id);
  online = false;
  session.move({ [a]: at(3) });
  await session.flush();
  expect([session.state.status, session.state.widgets[0]?.layout.x]).toEqual(["failed", 3]);

  online = true;
  await session.reload();
  expect([session.state.status, await columns()]).toEqual(["saved", [3, 8, 16]]);
});
