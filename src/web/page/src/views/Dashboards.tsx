import { useCallback, useState } from "react";
import { useApi } from "../api";
import { DetailsDialog } from "../dialogs/DetailsDialog";
import { List } from "../ui/List";
import { Failure, When } from "../ui/Messages";
import { Search } from "../ui/Search";
import { useAction } from "../ui/useAction";
import { useList } from "../ui/useList";
import { openNew } from "./DashboardView";

export function Dashboards() {
  const api = useApi();
  const [q, setQ] = useState("");
  const [creating, setCreating] = useState(false);
  const importing = useAction();
  const dashboards = useList(
    useCallback(() => api.list("/v1/dashboards", { query: { q, order: "desc" } }), [api, q]),
  );

  function importFile(file?: File) {
    // Sent as it is, so the server reports what is wrong with it and no number is rounded.
    if (file) importing.run(() => api.post("/v1/imports/grafana", { body: file }).then(openNew));
  }

  return (
    <section
      aria-label="Dashboards"
      className="dropzone"
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault();
        importFile(event.dataTransfer.files[0]);
      }}
    >
      <div className="heading">
        <h1>Dashboards</h1>
        <Search label="Search dashboards" value={q} onChange={setQ} />
        <button type="button" className="primary" onClick={() => setCreating(true)}>
          New dashboard
        </button>
      </div>
      <label className="drop">
        {importing.busy ? "Importing…" : "Drop a Grafana dashboard file here, or choose one"}
        <input
          type="file"
          className="unseen"
          accept=".json,application/json"
          onChange={({ target }) => {
            importFile(target.files?.[0]);
            target.value = "";
          }}
        />
      </label>
      <Failure error={importing.error} />
      <List
        of={dashboards}
        className="tiles"
        empty={q ? "No dashboard matches." : "No dashboards yet."}
      >
        {({ id, title, description, tags, role, updatedAt }) => (
          <li key={id}>
            <a href={`#/dashboards/${id}`}>{title}</a>
            <p>{description}</p>
            <small>
              <span className="badge">{role}</span>
              {[...new Set(tags)].slice(0, 3).map((tag) => (
                <span key={tag}>#{tag}</span>
              ))}
              <When time={updatedAt} />
            </small>
          </li>
        )}
      </List>
      {creating && (
        <DetailsDialog
          onSave={(body) => api.post("/v1/dashboards", { body }).then(openNew)}
          onClose={() => setCreating(false)}
        />
      )}
    </section>
  );
}
