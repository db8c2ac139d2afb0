import { CorkboardError, unlessGone } from "../../error.js";
import { stringifyJson } from "../../json.js";
import type { OpenDashboard } from "../../react.js";
import type { Dashboard, Folder } from "../../types.js";
import { useWorkspace } from "../context.js";
import { DialogButton } from "../controls/Dialog.js";
import { Menu } from "../controls/Menu.js";
import { useMayFileIn } from "../folders/folders.js";
import { MoveDialog } from "../folders/MoveDialog.js";
import { RenameDialog } from "../forms/DetailsDialogs.js";
import { HistoryDialog } from "../history/HistoryDialog.js";
import type { Action } from "../requests/actions.js";
import { thenOpen } from "../requests/news.js";
import { useMay } from "../requests/resources.js";
import { ActionButton } from "../requests/useAction.js";
import { useRead } from "../requests/useRead.js";
import { goIfStillWaiting } from "../router.js";
import { ShareButton } from "../sharing/ShareDialog.js";
import { AddWidgetDialog } from "../widgets/WidgetDialogs.js";
import { VariablesDialog } from "./VariablesDialog.js";

const MAX_TITLE = 500;

interface Props {
  dashboard: Dashboard;
  board: OpenDashboard;
}

/** Offers only what the user's role and the policy allow. `trail` is missing while it is read. */
export function Toolbar({ dashboard, board, trail }: Props & { trail?: Folder[] }) {
  const workspace = useWorkspace();
  const { api, router, labels } = workspace;
  const { id, title, role } = dashboard;
  const path = { id };
  const subject = { kind: "dashboards", resource: dashboard } as const;
  // A copy goes beside the original if the user may put things there, or else to the top level.
  const folder = trail?.at(-1);
  const mayFile = useMayFileIn(folder);
  const folderId = mayFile ? folder?.id : undefined;
  const mayCopy = useMay().create && !!trail && mayFile !== undefined;

  const copying: Action = {
    key: `copy/${id}/${folderId}`,
    progress: labels.copying(title),
    failure: labels.couldNotCopy(title),
    run: (idempotencyKey) =>
      thenOpen(workspace, { sentence: labels.made }, async () => {
        await board.flush();
        const body = { title: [...labels.copyOf(title)].slice(0, MAX_TITLE).join("") };
        return api.post("/v1/dashboards/{id}/copies", {
          path,
          query: { folderId },
          body,
          idempotencyKey,
        });
      }),
  };
  const trashing: Action = {
    key: `trash/${id}`,
    failure: labels.couldNotTrash(title),
    run: async () => {
      const go = goIfStillWaiting(router);
      await board.flush();
      await unlessGone(api.delete("/v1/dashboards/{id}", { path }));
      if (!go("/trash")) return { text: labels.trashed(title), open: "/trash" };
    },
  };
  const forViewers = (
    <>
      {mayCopy && <ActionButton action={copying}>{labels.makeCopy}</ActionButton>}
      <ExportButton {...{ dashboard, board }} />
    </>
  );

  if (role === "viewer") return <div className="corkboard-buttons">{forViewers}</div>;
  const owns = role === "owner";
  return (
    <div className="corkboard-buttons">
      <DialogButton
        look="primary"
        dialog={(onClose) => <AddWidgetDialog {...{ board, onClose }} />}
      >
        {labels.addWidget}
      </DialogButton>
      {owns && <ShareButton {...subject} />}
      <Menu>
        <DialogButton
          dialog={(onClose) => (
            <RenameDialog {...subject} onSaved={board.reload} onClose={onClose} />
          )}
        >
          {labels.rename}
        </DialogButton>
        <DialogButton
          dialog={(onClose) => (
            <VariablesDialog {...{ dashboard, onClose }} onSaved={board.reload} />
          )}
        >
          {labels.variables}
        </DialogButton>
        <DialogButton dialog={(onClose) => <HistoryDialog {...{ id, board, onClose }} />}>
          {labels.history}
        </DialogButton>
        {owns ? (
          <DialogButton
            dialog={(onClose) => (
              <MoveDialog {...subject} onDone={board.reload} onClose={onClose} />
            )}
          >
            {labels.moveToFolder}
          </DialogButton>
        ) : (
          <ShareButton {...subject} />
        )}
        {forViewers}
        {owns && <ActionButton action={trashing}>{labels.moveToTrash}</ActionButton>}
      </Menu>
    </div>
  );
}

function ExportButton({ dashboard: { id, title }, board }: Props) {
  const { api, labels } = useWorkspace();
  const read = () => api.get("/v1/dashboards/{id}/exports/grafana", { path: { id } });
  // Only an imported dashboard exports, and nothing but trying says which those are.
  const tryIt = () =>
    read().then(
      () => true,
      (error) => !CorkboardError.has(error, 409),
    );
  const { data: exports } = useRead(["exports", id], tryIt, { maxAge: Infinity });

  async function run() {
    await board.flush();
    const file = new Blob([stringifyJson(await read(), 2) ?? ""], { type: "application/json" });
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: `${title}.json` }).click();
    URL.revokeObjectURL(href);
  }
  const action = { key: `export/${id}`, failure: labels.couldNotExport(title), run };
  return exports && <ActionButton action={action}>{labels.exportToGrafana}</ActionButton>;
}
