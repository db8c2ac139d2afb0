import { type Corkboard, CorkboardError, type Schemas } from "corkboard-client";
import { missingMove, planFiling, withAccess } from "./access.js";
import { type Connection, findDocument } from "./connection.js";
import { Folders, pathProblem } from "./folders.js";
import { Listing, WHOLE_PAGES } from "./listing.js";
import { type Candidate, isSameFile, type Match, matchFiles } from "./matching.js";
import type { Outcome, Plan, Report } from "./report.js";
import { findSources, type Source } from "./sources.js";

interface ImportOptions {
  tenant?: string;
  owner?: string[];
  force?: boolean;
  folders?: boolean;
  addGrants?: boolean;
}

/** What a dry run says of importing a file over one dashboard. */
interface Comparison extends Candidate {
  version?: string;
  title?: string;
  previousFileName?: string;
  warnings: string[];
  inTrash?: boolean;
}

export async function importFiles(
  connection: Connection,
  report: Report,
  paths: string[],
  options: ImportOptions,
): Promise<void> {
  const { tenant } = options;
  const api = connection.api(tenant);
  if (tenant !== undefined) await connection.chooseTenants({ tenant: [tenant] }, report);
  const sources = await findSources(paths, report);
  report.total += sources.length;
  const importer = new Importer(api, options);
  const byFirstKey = new Map<string, Source[]>();
  for (const source of sources) {
    byFirstKey.set(source.keys[0], [...(byFirstKey.get(source.keys[0]) ?? []), source]);
  }

  // One at a time, since dashboards can share library panels.
  const taken = new Set<string>();
  for (const [firstKey, group] of byFirstKey) {
    if (report.signal.aborted) return;
    const candidates: Comparison[] = [];
    try {
      for (const source of group) candidates.push(...(await importer.candidates(source, group)));
    } catch (error) {
      // If one of these files cannot be compared, another could be given its dashboard.
      for (const { file } of group) {
        await report.attempt({ tenant, key: firstKey, file }, () => Promise.reject(error));
      }
      continue;
    }
    for (const [source, match] of matchFiles(group, candidates, taken)) {
      const key = "key" in match ? match.key : undefined;
      const known = candidates.find((each) => each.source === source && each.key === key);
      const other = group.find((each) => each !== source && each.uid);
      const shared = key && key !== firstKey && other ? [`${other.file} has the same uid.`] : [];
      const plan = () => importer.plan(source, match, known, shared);
      await report.carryOut(await report.plan({ tenant, key, file: source.file }, plan));
    }
  }
}

class Importer {
  readonly #listing: Listing;
  readonly #folders: Folders;

  constructor(
    private readonly api: Corkboard,
    private readonly options: ImportOptions,
  ) {
    const { tenant, owner = [], force } = options;
    const ofBackend = tenant !== undefined && { ownersOf: () => owner, mustBeOwnedBy: owner };
    this.#listing = new Listing(api);
    this.#folders = new Folders(api, { force, ...ofBackend });
  }

  /** The dashboards that an earlier run could have made from the file. */
  async candidates(source: Source, group: Source[]): Promise<Comparison[]> {
    const found: Comparison[] = [];
    const compare = (key: string, uid?: string) =>
      this.#compare(source, key, uid).catch((error): Comparison => {
        if (!CorkboardError.has(error, 400, 403, 413)) throw error;
        // The import will report this, if it comes to this key.
        return { source, key, sameName: false, sameTitle: false, unchanged: false, warnings: [] };
      });
    for (const key of source.keys) {
      const comparison = await compare(key);
      if (comparison) found.push(comparison);
      if (comparison?.sameName && comparison.unchanged) return found;
    }
    // A file that shares its uid has its name in its key, and may have been renamed or moved since.
    for (const key of source.uid ? (await this.#listing.live()).keys() : []) {
      if (!key.startsWith(`${source.uid}-`) || group.some(({ keys }) => keys.includes(key)))
        continue;
      const comparison = await compare(key, source.uid);
      if (comparison) found.push(comparison);
    }
    if (this.options.force || found.some(isSameFile)) return found;
    for (const key of source.keys.filter((key) => !found.some((each) => each.key === key))) {
      const titles = (await this.#listing.trashed(key)).map(({ title }) => title);
      const likeness = {
        sameName: false,
        sameTitle: titles.includes(source.title ?? ""),
        unchanged: false,
      };
      if (titles[0])
        found.push({ source, key, ...likeness, title: titles[0], warnings: [], inTrash: true });
    }
    return found;
  }

  async plan(
    source: Source,
    match: Match,
    known: Comparison | undefined,
    notes: string[],
  ): Promise<Plan> {
    if ("repeats" in match) {
      return { status: "skipped", message: `It repeats ${match.repeats.file}.` };
    }
    if ("refusal" in match) throw new Error(match.refusal);
    if (known?.inTrash) {
      const message = `Its dashboard, '${known.title}', is in the trash. --force makes a new one.`;
      return { status: "deleted", message };
    }
    const { key } = match;
    const { force, folders, addGrants } = this.options;
    const path = folders ? source.subfolders : [];
    const problem = pathProblem(path);
    if (problem) throw new Error(problem);
    // Another file of this run may have changed a library widget since, and with it the ETag.
    const isCurrent = (each: Comparison) => each.unchanged && each.previousFileName === source.name;
    const existing = known && (isCurrent(known) ? known : await this.#compare(source, key));
    if (existing && !existing.unchanged && !force) await this.#checkMayReplace(existing);
    // Only what was checked just now is replaced. Revision 0 stands for no dashboard at all.
    const version = force ? "*" : (existing?.version ?? 0);
    const told = (warnings: string[]): Partial<Outcome> => ({
      warnings: [...notes, ...source.disagreements, ...warnings.map(inOwnTerms)],
    });

    if (!existing) {
      // A file that the server refuses must leave no empty folder.
      if (path.length > 0) await this.#send(source, key, version, { dryRun: true });
      const { access, warnings } = await planFiling(this.#folders, path);
      const apply = async () => {
        let saved = await this.#send(source, key, version, {
          folderId: await this.#folders.make(path),
        });
        if (version === 0 && saved.warnings.length > 0) {
          // Revision 0 may not change a library panel that other dashboards show, and this ETag may.
          saved = await this.#send(source, key, this.api.etagOf(saved));
        }
        return told([...warnings, ...saved.warnings]);
      };
      return { status: "created", access, apply };
    }

    const apply = async () => {
      // An unchanged file is sent only to record its new name, which makes no revision.
      const sends = !existing.unchanged || (source.name && !isCurrent(existing));
      const { warnings } = sends ? await this.#send(source, key, version) : existing;
      return told(warnings.filter((each) => !existing.unchanged || KEEPS_ITS_WIDGET.test(each)));
    };
    const plan: Plan = { status: existing.unchanged ? "unchanged" : "updated", apply };
    if (path.length === 0) return plan;
    const listed = await this.#listing.find(key);
    return withAccess(
      plan,
      listed,
      await missingMove(this.api, this.#folders, listed, path),
      addGrants,
    );
  }

  /** Undefined if no dashboard has the key, or if it lacks the `uid` that is asked for. */
  async #compare(source: Source, key: string, uid?: string): Promise<Comparison | undefined> {
    const document = await findDocument(this.api, key);
    if (!document || (uid && document.config?.uid !== uid)) return undefined;
    const version = this.api.etagOf(document);
    const answer = await this.#send(source, key, this.options.force ? "*" : version, {
      dryRun: true,
    });
    const { changes, previousFileName, warnings = [] } = answer as unknown as Schemas["DryRun"];
    const retitles = changes.some(
      ({ widgetKey, field }) => widgetKey === null && field === "title",
    );
    const unchanged = changes.length === 0;
    return {
      ...{ source, key, version, title: document.title, previousFileName, warnings, unchanged },
      // Where no name was recorded, a key after the first tells it, since it was made from it.
      sameName: previousFileName ? previousFileName === source.name : source.keys.indexOf(key) > 0,
      sameTitle: unchanged || (!!source.title && !retitles),
    };
  }

  /** A replaced dashboard keeps its grants and links, so their holders would see the new content. */
  async #checkMayReplace(existing: Comparison): Promise<void> {
    const { key, title, previousFileName } = existing;
    if (!isSameFile(existing)) {
      const origin = previousFileName ? `, from ${previousFileName}` : "";
      throw new Error(
        `Its key belongs to the dashboard '${title}'${origin}. Give this file another uid, or if it is that dashboard's, import it with --force.`,
      );
    }
    const path = { id: (await this.#listing.find(key)).id };
    const history = await this.api.get("/v1/dashboards/{id}/revisions", {
      path,
      query: { limit: 1 },
    });
    const last = history.items[0]?.change;
    if (
      last?.format !== "Grafana" ||
      !["createdFromFile", "replacedFromFile"].includes(last.kind)
    ) {
      throw new Error("It may have been edited since the last import. Overwrite it with --force.");
    }
    const { owner } = this.options;
    if (!owner) return;
    const grants = await this.api.all("/v1/dashboards/{id}/grants", { path, ...WHOLE_PAGES });
    if (!grants.some(({ principal, role }) => role === "owner" && owner.includes(principal))) {
      throw new Error(
        `Its key belongs to the dashboard '${title}', which ${owner.join(" or ")} does not own. Give this file another uid, name an owner of that dashboard, or use --force.`,
      );
    }
  }

  #send(
    source: Source,
    key: string,
    version: string | number | undefined,
    more: { dryRun?: boolean; folderId?: string } = {},
  ) {
    const { owner, force } = this.options;
    const libraryPanels = source.disagreements.length > 0 ? "keep" : force ? "replace" : "update";
    return this.api.post("/v1/imports/grafana", {
      query: { key, fileName: source.name, owner, libraryPanels, ...more },
      body: Buffer.from(source.text),
      version,
    });
  }
}

/** The server's warning that a library widget differs from the file, which every run repeats. */
const KEEPS_ITS_WIDGET = /^Library panel .* keeps its widget's content/s;

/** The server's warnings speak of query parameters, which the command line sets itself. */
function inOwnTerms(warning: string): string {
  return warning
    .replace(/with libraryPanels=replace\.$/, "alone with --force.")
    .replace(/the request asks to keep it\.$/, "this file is part of a disagreement.");
}
