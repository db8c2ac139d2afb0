import { randomUUID } from "node:crypto";
import { type Corkboard, CorkboardError, type Schemas } from "corkboard-client";
import pMap from "p-map";
import { type Connection, findDocument, TENANTS_AT_ONCE } from "./connection.js";
import { Listing, WHOLE_PAGES } from "./listing.js";
import type { Plan, Report } from "./report.js";

/** The history entries that need not be people's change. The merge tells who chose a position. */
const isNoEdit = ({ kind, format }: Schemas["Change"]) =>
  kind === "widgetsMoved" || (["createdFromFile", "mergedFromFile"].includes(kind) && !format);

export async function retire(
  connection: Connection,
  report: Report,
  key: string,
  { tenant, dryRun = false }: { tenant?: string[]; dryRun?: boolean },
): Promise<void> {
  report.dryRun = dryRun;
  const tenants = await connection.chooseTenants({ tenant, allTenants: !tenant }, report);
  report.total = tenants.length;
  const options = { concurrency: TENANTS_AT_ONCE };
  const plan = (tenant?: string) =>
    report.plan({ tenant, key }, () => planRetiring(connection.api(tenant), key));
  await report.carryOut((await pMap(tenants, plan, options)).flat(), options);
}

async function planRetiring(api: Corkboard, key: string): Promise<Plan | undefined> {
  const document = await findDocument(api, key);
  if (!document) return undefined;
  const path = { id: (await new Listing(api).find(key)).id };
  const version = api.etagOf(document);
  const reason = await whyKeep(api, key, path, document);
  if (reason) return { status: "skipped", message: reason };
  return {
    status: "trashed",
    apply: async () => {
      // If-Match on a delete covers only the dashboard's own fields, and the plan may be minutes old.
      const now = await findDocument(api, key);
      if (now && api.etagOf(now) !== version) {
        return { status: "skipped", message: "It has just been edited." };
      }
      if (now) await api.delete("/v1/dashboards/{id}", { path, version });
      return {};
    },
  };
}

async function whyKeep(
  api: Corkboard,
  key: string,
  path: { id: string },
  document: Schemas["Document"],
): Promise<string | undefined> {
  // History ends after 90 days. A merge that drops everything still meets all that people made.
  const unlike = randomUUID();
  const body = { title: unlike, description: unlike, tags: [unlike] };
  const query = { merge: true, dryRun: true };
  const merge = await api
    .put("/v1/documents/{key}", { path: { key }, query, body })
    .catch((error) => {
      if (CorkboardError.has(error, 409) && error.problem.code === "no_merge_base")
        return undefined;
      throw error;
    });
  if (!merge) return "It is no starter: no merge made it.";
  const { changes, conflicts } = merge as Schemas["DryRun"];
  const goes = (widgetKey: string | null, field: string) =>
    changes.some((change) => change.widgetKey === widgetKey && change.field === field);
  const nothingStays =
    conflicts.length === 0 &&
    document.widgets.every((widget) => goes(widget.key, "removed")) &&
    document.variables.every(({ name }) => goes(null, `variables.${name}`)) &&
    Object.keys(document.config).every((name) => goes(null, `config.${name}`));
  if (!nothingStays) return "People have changed it.";

  // What people took off leaves no trace in that merge.
  const history = await api.all("/v1/dashboards/{id}/revisions", { path, ...WHOLE_PAGES });
  return history.every(({ change }) => isNoEdit(change)) ? undefined : "People have changed it.";
}
