import { useCallback } from "react";
import { useApi } from "../api";
import { List } from "../ui/List";
import { Failure, When } from "../ui/Messages";
import { useAction } from "../ui/useAction";
import { useList } from "../ui/useList";
import { openNew } from "./DashboardView";

export function Trash() {
  const api = useApi();
  const action = useAction();
  const trash = useList(
    useCallback(() => api.list("/v1/trash", { query: { order: "desc" } }), [api]),
  );
  const restore = (dashboardId: string) =>
    action.run(() =>
      api.post("/v1/trash/{dashboardId}/restore", { path: { dashboardId } }).then(openNew),
    );

  return (
    <>
      <div className="heading">
        <h1>Trash</h1>
      </div>
      <Failure error={action.error} />
      <List of={trash} className="rows sheet" empty="The trash is empty.">
        {({ id, title, expiresAt }) => (
          <li key={id}>
            <span>
              <strong>{title}</strong>{" "}
              <small>
                kept until <When time={expiresAt} />
              </small>
            </span>
            <button type="button" onClick={() => restore(id)}>
              Restore
            </button>
          </li>
        )}
      </List>
    </>
  );
}
