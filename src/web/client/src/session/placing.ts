import type { Corkboard } from "../client.js";
import { unlessGone } from "../error.js";
import { randomKey } from "../request.js";
import type { Schemas, Slot } from "../types.js";
import type { CallOptions } from "./reader.js";

export type NewWidget = Schemas["NewBoundWidget"];
export type Place = Schemas["Placing"];

/** The widget that a request put on the dashboard. */
export type Placed = Slot & { warningDetails?: Schemas["WarningDetails"] };

/** A request that is safe to send until it is answered. */
export type Repeatable = (options: CallOptions) => Promise<Placed | undefined>;

/** The requests that put widgets on one dashboard and take them off. */
export class Placing {
  readonly #api: Corkboard;
  readonly #id: string;

  constructor(api: Corkboard, id: string) {
    this.#api = api;
    this.#id = id;
  }

  add(body: NewWidget): Repeatable {
    const input = { path: { id: this.#id }, body, idempotencyKey: randomKey(), keepalive: true };
    return (options) => this.#api.post("/v1/dashboards/{id}/widgets", { ...input, ...options });
  }

  place(widgetId: string, body: Place): Repeatable {
    const input = { path: { id: this.#id, widgetId }, body, keepalive: true };
    return (options) =>
      this.#api.put("/v1/dashboards/{id}/widgets/{widgetId}", { ...input, ...options });
  }

  remove(widgetId: string): Repeatable {
    const input = { path: { id: this.#id, widgetId }, keepalive: true };
    return (options) =>
      unlessGone(
        this.#api.delete("/v1/dashboards/{id}/widgets/{widgetId}", { ...input, ...options }),
      );
  }

  /** Brings a removed widget back as the server last had it. */
  restore(widgetId: string): Repeatable {
    const input = { path: { id: this.#id, widgetId }, keepalive: true };
    return (options) =>
      this.#api.post("/v1/dashboards/{id}/widgets/{widgetId}/restore", { ...input, ...options });
  }
}
