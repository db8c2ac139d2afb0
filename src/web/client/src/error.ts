import type { Schemas } from "./types.js";

/** An answer other than 2xx. Its message is the server's, which names the cause. */
export class CorkboardError extends Error {
  override readonly name = "CorkboardError";

  constructor(
    readonly status: number,
    readonly problem: Partial<Schemas["Problem"] & Schemas["GatewayMessage"]>,
  ) {
    super(problem.detail ?? problem.message ?? `The server answered ${status}.`);
  }

  static async from(response: Response): Promise<CorkboardError> {
    // A proxy's error page is not JSON.
    return new CorkboardError(response.status, (await response.json().catch(() => null)) ?? {});
  }

  static has(error: unknown, ...statuses: number[]): error is CorkboardError {
    return error instanceof CorkboardError && statuses.includes(error.status);
  }
}
