import type { Layout, Slot } from "./types.js";

export interface MoveOptions {
  /** Saves to this breakpoint's layout, and leaves the others. */
  breakpoint?: string;
  /** The widget that the user moved. The rest only made way, so they never cause a conflict. */
  dragged?: string;
}

/** A widget that someone else has put in another place than the user did. */
export interface Conflict {
  widgetId: string;
  breakpoint?: string;
  mine: Layout;
  theirs: Layout;
}

/** A position that is not saved yet. */
export interface Move {
  widgetId: string;
  breakpoint?: string;
  /** Where the server had the widget when the user moved it. */
  from?: Layout;
  to: Layout;
  /** The widget whose move this one is, or made way for. */
  cause: string;
}

export function position(slot: Slot, breakpoint?: string): Layout | undefined {
  return breakpoint === undefined ? slot.layout : slot.layouts?.[breakpoint];
}

export function samePlace(a?: Layout, b?: Layout): boolean {
  return a?.x === b?.x && a?.y === b?.y && a?.w === b?.w && a?.h === b?.h;
}

export function applied(slots: Slot[], moves: Move[]): Slot[] {
  const byId = new Map(slots.map((slot) => [slot.id, slot]));
  for (const { widgetId, breakpoint, to } of moves) {
    const slot = byId.get(widgetId);
    if (!slot) continue;
    byId.set(
      widgetId,
      breakpoint === undefined
        ? { ...slot, layout: to }
        : { ...slot, layouts: { ...slot.layouts, [breakpoint]: to } },
    );
  }
  return [...byId.values()];
}

/** Sets moves against the server's widgets: which are still to save, and which of those clash. */
export function rebased(moves: Move[], slots: Slot[]): { moves: Move[]; conflicts: Conflict[] } {
  const byId = new Map(slots.map((slot) => [slot.id, slot]));
  const conflicts: Conflict[] = [];
  const kept = moves.filter(({ widgetId, breakpoint, from, to, cause }) => {
    const slot = byId.get(widgetId);
    const theirs = slot && position(slot, breakpoint);
    if (!slot || samePlace(theirs, to)) return false;
    if (!theirs || samePlace(theirs, from)) return true;
    if (cause === widgetId) conflicts.push({ widgetId, breakpoint, mine: to, theirs });
    return cause === widgetId;
  });
  return { moves: kept, conflicts };
}
