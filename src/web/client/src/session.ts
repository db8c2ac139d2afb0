import type { Corkboard } from "./client.js";
import { CorkboardError } from "./error.js";
import {
  applied,
  type Conflict,
  type Move,
  type MoveOptions,
  position,
  rebased,
  samePlace,
} from "./moves.js";
import type { Dashboard, Layout, Slot } from "./types.js";

export interface DashboardState {
  status: "loading" | "saved" | "saving" | "conflict" | "failed";
  dashboard?: Dashboard;
  /** All of them, with unsaved moves shown. */
  widgets: Slot[];
  /** While there are any, no move is saved. */
  conflicts: Conflict[];
  /** Someone else had changed the layout too, and the last save kept both changes. */
  merged: boolean;
  error?: Error;
}

const AUTOSAVE_MILLIS = 400;
const MAX_MERGES = 10;
const limit = 200;

/** One open dashboard: loads it, saves its layout, and merges with other people's moves. */
export class DashboardSession {
  state: DashboardState = { status: "loading", widgets: [], conflicts: [], merged: false };

  readonly #api: Corkboard;
  readonly #path: { id: string };
  readonly #listeners = new Set<() => void>();
  #saved: Slot[] = [];
  #moves: Move[] = [];
  #timer?: ReturnType<typeof setTimeout>;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(api: Corkboard, id: string) {
    this.#api = api;
    this.#path = { id };
  }

  get unsaved(): boolean {
    return this.#moves.length > 0;
  }

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** Fetches the dashboard, and saves any moves that are waiting. This is also the retry. */
  reload = (): Promise<void> =>
    this.#inTurn(() => this.#reporting(() => this.#load().then(() => this.#save())));

  /** Saves now, without the usual pause. */
  flush = (): Promise<void> => this.#inTurn(() => this.#reporting(() => this.#save()));

  /** Shows new positions at once and saves them soon. Keys that they omit, such as `minW`, stay. */
  move = (positions: Record<string, Layout>, { breakpoint, dragged }: MoveOptions = {}): void => {
    const moves = new Map(
      this.#moves.filter((move) => move.breakpoint === breakpoint).map((m) => [m.widgetId, m]),
    );
    for (const slot of this.state.widgets) {
      const widgetId = slot.id;
      const [now, asked] = [position(slot, breakpoint), positions[widgetId]];
      if (!asked || samePlace(now, asked)) continue;
      const earlier = moves.get(widgetId);
      moves.set(widgetId, {
        widgetId,
        breakpoint,
        from: earlier ? earlier.from : now,
        to: { ...now, ...asked },
        cause: earlier?.cause === widgetId ? widgetId : (dragged ?? widgetId),
      });
    }
    this.#moves = this.#moves
      .filter((m) => m.breakpoint !== breakpoint)
      .concat([...moves.values()]);
    this.#publish({ merged: false, error: undefined });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.flush, AUTOSAVE_MILLIS);
  };

  /** Settles the conflicts. Moves that did not clash are saved either way. */
  resolve = (keep: "mine" | "theirs"): Promise<void> => {
    const clash = (widgetId: string, { breakpoint }: Move) =>
      this.state.conflicts.find((c) => c.widgetId === widgetId && c.breakpoint === breakpoint);
    this.#moves =
      keep === "theirs"
        ? this.#moves.filter((move) => !clash(move.cause, move))
        : this.#moves.map((m) => ({ ...m, from: clash(m.widgetId, m)?.theirs ?? m.from }));
    this.#publish({ conflicts: [] });
    return this.flush();
  };

  /** Runs any other change to this dashboard, such as adding a widget, between saves. */
  change = <T>(work: () => Promise<T>): Promise<T> =>
    this.#inTurn(async () => {
      await this.#reporting(() => this.#save());
      try {
        return await work();
      } finally {
        await this.#reporting(() => this.#load().then(() => this.#save()));
      }
    });

  async #load(): Promise<void> {
    const path = this.#path;
    // The version is read first, so a change between pages makes the next save merge.
    const { widgets: first, ...dashboard } = await this.#api.get("/v1/dashboards/{id}", {
      path,
      query: { include: "widgets", limit },
    });
    const cursor = first?.nextCursor;
    const rest = cursor
      ? await this.#api.all("/v1/dashboards/{id}/widgets", { path, query: { cursor, limit } })
      : [];
    this.#saved = [...(first?.items ?? []), ...rest];
    const { moves, conflicts } = rebased(this.#moves, this.#saved);
    this.#moves = moves;
    this.#publish({ dashboard, conflicts, error: undefined });
  }

  async #save(): Promise<void> {
    clearTimeout(this.#timer);
    let merges = 0;
    while (this.unsaved && this.state.dashboard && this.state.conflicts.length === 0) {
      const breakpoint = this.#moves[0]?.breakpoint;
      const sent = this.#moves.filter((move) => move.breakpoint === breakpoint);
      try {
        const { layoutVersion } = await this.#api.patch("/v1/dashboards/{id}/layout", {
          path: this.#path,
          query: { breakpoint },
          version: this.state.dashboard.layoutVersion,
          body: Object.fromEntries(sent.map((move) => [move.widgetId, move.to])),
        });
        this.#saved = applied(this.#saved, sent);
        // A widget that moved again meanwhile now starts from where it was just saved.
        const places = new Map(sent.map((move) => [move.widgetId, move.to]));
        this.#moves = this.#moves
          .map((m) =>
            m.breakpoint === breakpoint ? { ...m, from: places.get(m.widgetId) ?? m.from } : m,
          )
          .filter((move) => !samePlace(move.from, move.to));
        const dashboard = { ...this.state.dashboard, layoutVersion };
        this.#publish({ dashboard, merged: this.state.merged || merges > 0, error: undefined });
      } catch (error) {
        if (!CorkboardError.has(error, 409, 412) || ++merges > MAX_MERGES) throw error;
        await this.#load();
      }
    }
  }

  /** One at a time, so that the session never races itself for a version. */
  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  async #reporting(work: () => Promise<void>): Promise<void> {
    await work().catch((error: Error) => this.#publish({ error }));
  }

  #publish(changes: Partial<DashboardState>): void {
    const state = { ...this.state, ...changes, widgets: applied(this.#saved, this.#moves) };
    if (state.conflicts.length > 0) state.status = "conflict";
    else if (state.error) state.status = "failed";
    else if (state.dashboard) state.status = this.unsaved ? "saving" : "saved";
    this.state = state;
    for (const listener of this.#listeners) listener();
  }
}
