import { useMemo } from "react";
import { DashboardGrid } from "../../dashboard/DashboardGrid.js";
import { SaveStatus } from "../../dashboard/SaveStatus.js";
import { typeNamed } from "../../dashboard/widgets.js";
import { useDashboard, useView } from "../../react.js";
import type { Slot } from "../../types.js";
import { VariableBar } from "../../variables/VariableBar.js";
import { useWorkspace } from "../context.js";
import { Heading } from "../controls/Heading.js";
import { Breadcrumb } from "../folders/FolderLinks.js";
import { useTrail } from "../folders/folders.js";
import { useParameter, useSearchParams } from "../router.js";
import { EditWidgetDialog } from "../widgets/WidgetDialogs.js";
import { HomeButton } from "./Shortcuts.js";
import { OpenDashboardStar } from "./Star.js";
import { Toolbar } from "./Toolbar.js";

export function DashboardView({ id }: { id: string }) {
  const { api, types, choices, labels, openDialog } = useWorkspace();
  const board = useDashboard(api, id);
  const view = useView(api, board, useSearchParams());
  const [startAt] = useParameter("widget");
  const { dashboard } = board;
  const trail = useTrail(dashboard?.folderId ?? null);
  const isUndrawn = (widget: Slot) =>
    widget.available !== false && widget.type !== "row" && !typeNamed(types, widget.type);

  return (
    <>
      {dashboard && (
        <>
          {dashboard.folderId && <Breadcrumb trail={trail} />}
          <Heading
            title={dashboard.title}
            description={dashboard.description}
            mark={
              <span className="corkboard-labelled">
                <OpenDashboardStar id={id} title={dashboard.title} />
                <HomeButton id={id} title={dashboard.title} />
              </span>
            }
          >
            <SaveStatus board={board} />
            <Toolbar {...{ dashboard, board, trail }} />
          </Heading>
          {board.widgets.some(isUndrawn) && (
            <p className="corkboard-hint corkboard-caveat">{labels.someUndrawn}</p>
          )}
        </>
      )}
      <VariableBar {...{ view, choices }} />
      <DashboardGrid
        {...{ board, view, startAt }}
        widgets={types}
        onEdit={(widget) =>
          openDialog((onClose) => <EditWidgetDialog {...{ board, widget, onClose }} />)
        }
      />
    </>
  );
}

/** What a public link's visitor sees. */
export function SharedView() {
  const { api, route, types, choices, labels } = useWorkspace();
  const token = route.id ?? globalThis.location?.hash.slice(1) ?? "";
  const board = useDashboard(api, { token });
  const view = useView(api, board, useSearchParams());
  const own = useMemo(
    () => ({ readOnly: labels.publicLink, noAccess: labels.linkIsDead }),
    [labels],
  );
  return (
    <>
      {board.dashboard && (
        <Heading title={board.dashboard.title} description={board.dashboard.description}>
          <SaveStatus board={board} labels={own} />
        </Heading>
      )}
      <VariableBar {...{ view, choices }} />
      <DashboardGrid key={token} {...{ board, view }} widgets={types} labels={own} />
    </>
  );
}
