import type { Corkboard, Schemas } from "corkboard-client";
import type { FolderPath, Folders } from "./folders.js";
import { type Listed, WHOLE_PAGES } from "./listing.js";
import type { Plan } from "./report.js";

export type Grant = Schemas["NewGrant"];

/** Something that changes who sees a dashboard. */
interface AccessChange {
  description: string;
  warnings?: string[];
  /** Why it must not be made, even when access may change. */
  refusal?: string;
  apply(): Promise<unknown>;
}

const ROLES = ["viewer", "editor", "owner"];

export function parseGrant(text: string): Grant {
  const [, principal, role] = text.match(/^(.+)=(viewer|editor|owner)$/) ?? [];
  if (principal && role) return { principal, role: role as Grant["role"] };
  throw new Error(`--grant takes a principal and a role, as in group:admins=owner, not ${text}.`);
}

const showRole = ({ principal, role }: { principal: string; role: string }) =>
  `${principal} as ${role}`;

export const describeGrant = (grant: Grant) =>
  `grant ${showRole(grant)}${grant.expiresAt ? ` until ${grant.expiresAt}` : ""}`;

/** A new dashboard's folder, with everyone who will reach it there. */
export async function planFiling(folders: Folders, path: FolderPath = []) {
  const { nearestId, description, warnings } = await folders.plan(path);
  const grants = nearestId ? await folders.grantsOf(nearestId) : [];
  const reach =
    grants.length > 0 ? `, which gives ${[...new Set(grants.map(showRole))].join(", ")}` : "";
  return { nearestId, warnings, access: path.length > 0 ? [`put in ${description}${reach}`] : [] };
}

/** The wanted grants that a dashboard lacks. None of them lowers a role. */
export async function missingGrants(
  api: Corkboard,
  { id }: Listed,
  wanted: Grant[],
): Promise<AccessChange[]> {
  const held = await api.all("/v1/dashboards/{id}/grants", { path: { id }, ...WHOLE_PAGES });
  const end = ({ expiresAt }: { expiresAt?: string | null }) =>
    expiresAt ? Date.parse(expiresAt) : Infinity;
  return wanted.flatMap((grant) => {
    const { principal, ...body } = grant;
    const own = held.find((each) => each.principal === principal && end(each) > Date.now());
    const rise = ROLES.indexOf(grant.role) - ROLES.indexOf(own?.role ?? "");
    const adds = own && rise === 0 ? end(grant) > end(own) : rise > 0;
    if (!adds || end(grant) <= Date.now()) return [];
    const input = { path: { id, principal }, body: { label: own?.label, ...body } };
    const apply = () => api.put("/v1/dashboards/{id}/grants/{principal}", input);
    const description = describeGrant(grant);
    // A principal has one grant, so the new one would replace the longer one.
    const refusal =
      own && end(grant) < end(own)
        ? `Cannot ${description}: they would lose their longer grant as ${own.role}. Change it in the app.`
        : undefined;
    return { description, refusal, apply };
  });
}

/** The move that would bring a dashboard to a path, unless it is there. */
export async function missingMove(
  api: Corkboard,
  folders: Folders,
  { id, folderId, role }: Listed,
  path: FolderPath,
): Promise<AccessChange[]> {
  if (await folders.isAt(folderId, path)) return [];
  const { nearestId = null, description, warnings } = await folders.plan(path);
  const effects = [`move to ${description}`];
  if (role === "owner") {
    const input = { path: { id }, query: { dryRun: true }, version: "*" };
    const answer = await api.patch("/v1/dashboards/{id}", {
      ...input,
      body: { folderId: nearestId },
    });
    const { gains, loses, linksEnded, complete } = answer as unknown as Schemas["MovePreview"];
    if (gains.length > 0) effects.push(`gives ${gains.map(showRole).join(", ")}`);
    if (!complete) effects.push("gives roles that you cannot see");
    if (loses.length > 0) effects.push(`ends ${loses.map(showRole).join(", ")}`);
    if (linksEnded.length > 0) effects.push(`ends public links: ${linksEnded.length}`);
  }
  const apply = async () => {
    const body = { folderId: (await folders.make(path)) ?? null };
    return api.patch("/v1/dashboards/{id}", { path: { id }, version: "*", body });
  };
  return [{ description: effects.join("; "), warnings, apply }];
}

/** People may have put private things on a dashboard, so its access changes only if `allowed`. */
export function withAccess(
  plan: Plan,
  { role }: Listed,
  changes: AccessChange[],
  allowed = false,
): Plan {
  if (changes.length === 0) return plan;
  const descriptions = changes.map(({ description }) => description);
  if (!allowed) return { ...plan, withheld: descriptions };
  if (role !== "owner") throw new Error(`Only an owner can do this: ${descriptions.join("; ")}.`);
  for (const { refusal } of changes) if (refusal) throw new Error(refusal);
  return {
    ...plan,
    status: "updated",
    access: descriptions,
    warnings: [...(plan.warnings ?? []), ...changes.flatMap(({ warnings = [] }) => warnings)],
    apply: async () => {
      // Content first, so that those who are let in never see what the file takes out.
      const outcome = await plan.apply?.();
      for (const change of changes) await change.apply();
      return { ...outcome, status: "updated" };
    },
  };
}
