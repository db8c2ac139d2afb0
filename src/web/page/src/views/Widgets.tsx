import type { Widget } from "corkboard-client";
import { useCallback, useState } from "react";
import { useApi } from "../api";
import { ShareDialog } from "../dialogs/ShareDialog";
import { WidgetDialog } from "../dialogs/WidgetDialog";
import { List } from "../ui/List";
import { Failure } from "../ui/Messages";
import { Search } from "../ui/Search";
import { useAction } from "../ui/useAction";
import { expectIndexChange, useList } from "../ui/useList";

export function Widgets() {
  const api = useApi();
  const [q, setQ] = useState("");
  const [editing, setEditing] = useState<{ widget?: Widget }>();
  const [sharing, setSharing] = useState<string>();
  const action = useAction();
  const widgets = useList(
    useCallback(() => api.list("/v1/widgets", { query: { q, order: "desc" } }), [api, q]),
  );
  // Lists leave out the config.
  const edit = (id: string) =>
    action.run(async () =>
      setEditing({ widget: await api.get("/v1/widgets/{id}", { path: { id } }) }),
    );

  return (
    <>
      <div className="heading">
        <h1>Widgets</h1>
        <Search label="Search widgets" value={q} onChange={setQ} />
        <button type="button" className="primary" onClick={() => setEditing({})}>
          New library widget
        </button>
      </div>
      <Failure error={action.error} />
      <List
        of={widgets}
        className="rows sheet"
        empty={q ? "No widget matches." : "No widgets yet."}
      >
        {({ id, title, type, library, dashboardId, role }) => (
          <li key={id}>
            <span>
              <strong>{title || "Untitled"}</strong> <small>{type}</small>
            </span>
            {library ? (
              <span className="badge">library</span>
            ) : (
              <a href={`#/dashboards/${dashboardId}`}>Open its dashboard</a>
            )}
            {library && role === "owner" && (
              <button type="button" onClick={() => setSharing(id)}>
                Share
              </button>
            )}
            {role !== "viewer" && (
              <button type="button" onClick={() => edit(id)}>
                Edit
              </button>
            )}
          </li>
        )}
      </List>
      {editing && (
        <WidgetDialog
          widget={editing.widget}
          create={(body) => api.post("/v1/widgets", { body })}
          onClose={() => {
            setEditing(undefined);
            expectIndexChange();
            widgets.refresh();
          }}
        />
      )}
      {sharing && <ShareDialog kind="widgets" id={sharing} onClose={() => setSharing(undefined)} />}
    </>
  );
}
