import { useEffect, useMemo, useSyncExternalStore } from "react";
import type { Corkboard } from "./client.js";
import { DashboardSession, type DashboardState } from "./session.js";

export type OpenDashboard = DashboardState &
  Pick<DashboardSession, "move" | "resolve" | "change" | "reload" | "flush">;

/** A session outlives its component until its moves are saved, so going back finds them. */
const unfinished = new Map<DashboardSession, { api: Corkboard; id: string }>();

/** Loads a dashboard and autosaves its layout. `api` must be the same object on every render. */
export function useDashboard(api: Corkboard, id: string): OpenDashboard {
  const session = useMemo(() => resumed(api, id) ?? new DashboardSession(api, id), [api, id]);
  const snapshot = () => session.state;
  const state = useSyncExternalStore(session.subscribe, snapshot, snapshot);

  useEffect(() => {
    const sync = () => (document.hidden ? session.flush() : session.reload());
    const use = { api, id };
    unfinished.set(session, use);
    session.reload();
    document.addEventListener("visibilitychange", sync);
    window.addEventListener("beforeunload", warnIfUnsaved);
    return () => {
      document.removeEventListener("visibilitychange", sync);
      session.flush().then(() => {
        if (!session.unsaved && unfinished.get(session) === use) unfinished.delete(session);
      });
    };
  }, [session, api, id]);

  const { move, resolve, change, reload, flush } = session;
  return { ...state, move, resolve, change, reload, flush };
}

function resumed(api: Corkboard, id: string): DashboardSession | undefined {
  return [...unfinished].find(([, use]) => use.api === api && use.id === id)?.[0];
}

function warnIfUnsaved(event: BeforeUnloadEvent): void {
  if ([...unfinished.keys()].some((session) => session.unsaved)) event.preventDefault();
}
