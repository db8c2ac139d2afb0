import { useEffect, useRef, useState } from "react";
import type { Corkboard } from "../client.js";
import { sameJson } from "../json.js";
import type { DashboardState } from "../session/state.js";
import { whileVisible } from "../session/tab.js";
import { readSetting, updateSetting } from "../settings.js";
import { readQuery, writeQuery } from "./query.js";
import {
  type HasVariables,
  resolveTimes,
  settable,
  type Value,
  type Values,
  type Variable,
  valuesInForce,
} from "./values.js";

const NOW_MOVES_EVERY = 60_000;
/** A person has room for 1,000 settings, so the values of dashboards that they left must expire. */
const KEPT_MILLIS = 365 * 86_400_000;

/** The address's query and how to replace it, as React Router's `useSearchParams` gives them. */
export type SearchParams = readonly [
  URLSearchParams,
  (next: URLSearchParams, options: { replace: boolean }) => void,
];

/** How one person is looking at a dashboard. Changing it is no edit of the dashboard. */
export interface View {
  variables: Variable[];
  /** The variables that this person may set. */
  settable: Variable[];
  /** The values in force, with times such as `now-7d` as they were chosen. */
  chosen: Values;
  /** The values in force, with times resolved. Missing until the person's own values are known. */
  values?: Values;
  set: (name: string, value: Value) => void;
  /** Goes back to the defaults. Missing while they are in force. */
  reset?: () => void;
  /** Why the person's choice could not be kept for their next visit. */
  error?: Error;
}

export function useView(
  api: Corkboard,
  { dashboard }: Pick<DashboardState, "dashboard">,
  searchParams?: SearchParams,
): View {
  const id = dashboard?.id;
  const [unseen, setUnseen] = useState<{ id?: string; query: URLSearchParams }>();
  const [query, setQuery]: SearchParams = searchParams ?? [
    unseen && unseen.id === id ? unseen.query : new URLSearchParams(),
    (query) => setUnseen({ id, query }),
  ];
  const source: HasVariables = dashboard ?? { variables: [] };
  const maySet = settable(source);
  // A link's visitor has no settings.
  const { own, keep, error } = useOwnValues(
    api,
    maySet.length > 0 && !source.open ? id : undefined,
  );
  const chosen = valuesInForce(source, { ...own, ...readQuery(query, maySet) });

  function show(values: Values) {
    const next = writeQuery(query, maySet, values);
    if (`${next}` !== `${query}`) setQuery(next, { replace: true });
  }
  useEffect(() => {
    if (own) show(chosen);
  });

  const defaults = valuesInForce(source);
  function set(name: string, value: Value) {
    show(valuesInForce(source, { ...readQuery(query, maySet), [name]: value }));
    keep((latest) => ({ ...latest, [name]: value }));
  }
  function reset() {
    show(defaults);
    keep(() => ({}));
  }
  return {
    ...{ chosen, set, error },
    variables: source.variables,
    settable: maySet,
    values: useResolved(id, dashboard && own && chosen),
    reset: sameJson(chosen, defaults) ? undefined : reset,
  };
}

/** What the person last chose on this dashboard, in any browser. `own` is missing while it loads. */
function useOwnValues(api: Corkboard, id: string | undefined) {
  const key = id && `corkboard.values.${id}`;
  const [read, setRead] = useState<{ key: string; own: object }>();
  const [error, setError] = useState<Error>();
  const lastSave = useRef(Promise.resolve());
  useEffect(() => {
    if (!key) return;
    let isWanted = true;
    const take = (value?: unknown) => isWanted && setRead({ key, own: Object(value) });
    // Without them the defaults apply, which the bar shows.
    readSetting(api, key).then(take, () => take());
    return () => {
      isWanted = false;
    };
  }, [api, key]);

  function keep(change: (latest: object) => object) {
    if (!key) return;
    setRead((earlier) => ({ key, own: change(earlier?.own ?? {}) }));
    const expiresAt = new Date(Date.now() + KEPT_MILLIS).toISOString();
    lastSave.current = lastSave.current
      .then(() => {
        // A dismissed message stays hidden until its error is cleared, and would hide the next.
        setError(undefined);
        return updateSetting(api, key, (latest) => change(Object(latest)), expiresAt);
      })
      .catch(setError);
  }
  return { own: key ? (read?.key === key ? read.own : undefined) : {}, keep, error };
}

/** The result keeps its identity until a value or the minute changes, so widgets can fetch by it. */
export function useResolved(
  id: string | undefined,
  chosen: Values | undefined,
): Values | undefined {
  const [state, setState] = useState<{ id?: string; chosen: Values; values: Values }>();
  if (chosen && !sameJson([id, chosen], [state?.id, state?.chosen])) {
    setState({ id, chosen, values: resolveTimes(chosen) });
  }
  useEffect(() => {
    if (!state) return;
    return whileVisible(NOW_MOVES_EVERY, () => {
      const values = resolveTimes(state.chosen);
      if (!sameJson(values, state.values)) setState({ ...state, values });
    });
  }, [state]);
  return state?.id === id ? state?.values : undefined;
}
