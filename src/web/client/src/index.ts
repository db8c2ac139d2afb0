export { Corkboard, type Options } from "./client.js";
export { CorkboardError } from "./error.js";
export { parseJson } from "./json.js";
export type { Conflict, MoveOptions } from "./moves.js";
export type { components, paths } from "./schema.js";
export { DashboardSession, type DashboardState } from "./session.js";
export type { Dashboard, Layout, Schemas, Slot, Widget } from "./types.js";
