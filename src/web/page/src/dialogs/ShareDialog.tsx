import type { Schemas } from "corkboard-client";
import { useCallback, useState } from "react";
import { demoUsers, useApi } from "../api";
import { Dialog } from "../ui/Dialog";
import { List } from "../ui/List";
import { Failure } from "../ui/Messages";
import { useAction } from "../ui/useAction";
import { expectIndexChange, useList } from "../ui/useList";
import { PublicLinks } from "./PublicLinks";

const SUGGESTIONS = [...[...demoUsers.keys()].map((id) => `user:${id}`), "group:ops", "everyone"];

interface Props {
  kind: "dashboards" | "widgets";
  id: string;
  onClose: () => void;
}

export function ShareDialog({ kind, id, onClose }: Props) {
  const api = useApi();
  const [principal, setPrincipal] = useState("");
  const [role, setRole] = useState<Schemas["Role"]>("viewer");
  const action = useAction();
  const grants = useList(
    useCallback(() => api.list(`/v1/${kind}/{id}/grants`, { path: { id } }), [api, kind, id]),
  );
  const route = `/v1/${kind}/{id}/grants/{principal}` as const;

  async function share() {
    const name = principal.trim();
    // A PUT replaces the whole grant, and a new role should not lift its expiry.
    const all = await api.all(`/v1/${kind}/{id}/grants`, { path: { id } });
    const { label, expiresAt } = all.find((grant) => grant.principal === name) ?? {};
    await api.put(route, { path: { id, principal: name }, body: { role, label, expiresAt } });
    expectIndexChange();
    setPrincipal("");
    grants.refresh();
  }
  const revoke = (principal: string) =>
    api.delete(route, { path: { id, principal } }).then(grants.refresh);

  return (
    <Dialog title="Share" onClose={onClose}>
      <form
        className="inline"
        onSubmit={(event) => {
          event.preventDefault();
          action.run(share);
        }}
      >
        <label>
          With
          <input
            required
            list="principals"
            placeholder="user:editor, group:ops or everyone"
            value={principal}
            onChange={({ target }) => setPrincipal(target.value)}
          />
        </label>
        <datalist id="principals">
          {SUGGESTIONS.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <label>
          Role
          <select value={role} onChange={({ target }) => setRole(target.value as typeof role)}>
            <option>viewer</option>
            <option>editor</option>
            <option>owner</option>
          </select>
        </label>
        <button type="submit" className="primary" aria-disabled={action.busy}>
          Share
        </button>
      </form>
      <Failure error={action.error} />
      <List of={grants} empty="Nobody has access.">
        {(grant) => (
          <li key={grant.principal}>
            <span>
              {grant.principal} <small>{grant.label}</small>
            </span>
            <span className="badge">{grant.role}</span>
            <button type="button" onClick={() => action.run(() => revoke(grant.principal))}>
              Remove
            </button>
          </li>
        )}
      </List>
      {kind === "dashboards" && <PublicLinks id={id} />}
    </Dialog>
  );
}
