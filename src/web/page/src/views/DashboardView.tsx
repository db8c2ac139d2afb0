import { CorkboardError, type Dashboard } from "corkboard-client";
import { useDashboard } from "corkboard-client/react";
import { useState } from "react";
import { useApi } from "../api";
import { ConflictDialog } from "../dialogs/ConflictDialog";
import { DetailsDialog } from "../dialogs/DetailsDialog";
import { HistoryDialog } from "../dialogs/HistoryDialog";
import { PlaceDialog } from "../dialogs/PlaceDialog";
import { ShareDialog } from "../dialogs/ShareDialog";
import { WidgetDialog } from "../dialogs/WidgetDialog";
import { Grid } from "../grid/Grid";
import { Failure, Loading, Warnings } from "../ui/Messages";
import { useAction } from "../ui/useAction";
import { expectIndexChange } from "../ui/useList";
import type { Content } from "../widgets/fields";
import type { Drawn } from "../widgets/WidgetBody";

const STATUS = {
  loading: "",
  saved: "Saved",
  saving: "Saving…",
  conflict: "Not saved",
  failed: "Not saved",
};
/** With no y, the server puts a widget below the rest. */
const layout = { x: 0, w: 8, h: 6 };

export function openNew({ id, warnings }: Dashboard & { warnings?: string[] }) {
  expectIndexChange();
  location.hash = `#/dashboards/${id}`;
  history.replaceState({ warnings }, "");
}

export function DashboardView({ id }: { id: string }) {
  const api = useApi();
  const board = useDashboard(api, id);
  const action = useAction();
  const [dialog, setDialog] = useState<"add" | "place" | "details" | "history" | "share">();
  const [editing, setEditing] = useState<Drawn>();
  const [added, setAdded] = useState<string>();
  const [warnings, setWarnings] = useState<string[] | undefined>(history.state?.warnings);
  const { dashboard, error } = board;
  const path = { id };

  if (CorkboardError.has(error, 404)) {
    return <p className="empty">This dashboard was deleted, or is not shared with you.</p>;
  }
  if (!dashboard) return error ? <Failure error={error} retry={board.reload} /> : <Loading />;
  const canEdit = dashboard.role !== "viewer";

  function change<T>(work: () => Promise<T>) {
    return board.change(work).finally(expectIndexChange);
  }
  const reveal = (widget: { id: string }) => setAdded(widget.id);
  const add = (content: Content) =>
    change(() =>
      api.post("/v1/dashboards/{id}/widgets", { path, body: { ...content, layout } }),
    ).then(reveal);
  const place = (widgetId: string) =>
    change(() =>
      api.put("/v1/dashboards/{id}/widgets/{widgetId}", {
        path: { id, widgetId },
        body: { layout },
      }),
    ).then(reveal);
  const restore = (n: number, version?: number) =>
    change(() =>
      api.post("/v1/dashboards/{id}/revisions/{n}/restore", { path: { id, n }, version }),
    ).then((restored) => setWarnings(restored.warnings));
  const remove = (widgetId: string) =>
    action.run(() =>
      change(() =>
        api.delete("/v1/dashboards/{id}/widgets/{widgetId}", { path: { id, widgetId } }),
      ),
    );
  const trash = () =>
    action.run(async () => {
      await board.flush();
      await api.delete("/v1/dashboards/{id}", { path });
      expectIndexChange();
      location.hash = "#/trash";
    });
  const close = () => {
    setDialog(undefined);
    setEditing(undefined);
  };
  const opener = (name: typeof dialog, label: string) => (
    <button
      type="button"
      className={name === "add" ? "primary" : ""}
      onClick={() => setDialog(name)}
    >
      {label}
    </button>
  );

  return (
    <>
      <div className="heading">
        <hgroup>
          <h1>{dashboard.title}</h1>
          <p>{dashboard.description}</p>
        </hgroup>
        <output className={`status ${board.status}`} aria-label="Layout">
          {canEdit ? STATUS[board.status] : "Read only"}
        </output>
        {canEdit && (
          <div className="buttons">
            {opener("add", "Add widget")}
            {opener("place", "From library")}
            {opener("details", "Rename")}
            {opener("history", "History")}
            {dashboard.role === "owner" && (
              <>
                {opener("share", "Share")}
                <button type="button" onClick={trash}>
                  Move to trash
                </button>
              </>
            )}
          </div>
        )}
      </div>
      <Warnings title="Not everything carried over exactly" lines={warnings} />
      <div className="toasts" aria-live="polite">
        <Failure error={error} retry={board.reload} />
        <Failure error={action.error} />
        {board.merged && (
          <p className="message">Someone else changed this layout too. Both changes were kept.</p>
        )}
      </div>
      <Grid
        widgets={board.widgets}
        added={added}
        onEdit={setEditing}
        onMove={canEdit ? board.move : undefined}
        onRemove={canEdit ? remove : undefined}
      />

      {(dialog === "add" || editing) && (
        <WidgetDialog
          widget={editing}
          create={add}
          onClose={() => {
            close();
            if (editing) board.reload();
          }}
        />
      )}
      {dialog === "place" && <PlaceDialog placed={board.widgets} onPlace={place} onClose={close} />}
      {dialog === "details" && (
        <DetailsDialog
          dashboard={dashboard}
          onSave={(body, version) =>
            change(() => api.patch("/v1/dashboards/{id}", { path, body, version }))
          }
          onClose={close}
        />
      )}
      {dialog === "history" && (
        <HistoryDialog id={id} flush={board.flush} onRestore={restore} onClose={close} />
      )}
      {dialog === "share" && <ShareDialog kind="dashboards" id={id} onClose={close} />}
      {board.conflicts.length > 0 && <ConflictDialog board={board} />}
    </>
  );
}
