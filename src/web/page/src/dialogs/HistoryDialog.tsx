import { CorkboardError } from "corkboard-client";
import { useCallback } from "react";
import { useApi } from "../api";
import { Dialog } from "../ui/Dialog";
import { List } from "../ui/List";
import { Failure, When } from "../ui/Messages";
import { useAction } from "../ui/useAction";
import { useList } from "../ui/useList";

interface Props {
  id: string;
  flush: () => Promise<void>;
  onRestore: (revision: number, newest?: number) => Promise<unknown>;
  onClose: () => void;
}

export function HistoryDialog({ id, flush, onRestore, onClose }: Props) {
  const api = useApi();
  const action = useAction();
  const revisions = useList(
    useCallback(
      async function* () {
        // A move made a moment ago belongs in the list.
        await flush();
        yield* api.list("/v1/dashboards/{id}/revisions", { path: { id } });
      },
      [api, id, flush],
    ),
  );
  const newest = revisions.items?.[0]?.revision;
  const restore = (revision: number) =>
    action.run(() => onRestore(revision, newest).then(onClose).finally(revisions.refresh));

  return (
    <Dialog title="History" onClose={onClose}>
      <p className="hint">Restoring makes a new revision, so it can be undone too.</p>
      {CorkboardError.has(action.error, 412) ? (
        <p className="message" role="alert">
          Someone else has just changed this dashboard. Their change is now in the list.
        </p>
      ) : (
        <Failure error={action.error} />
      )}
      <List of={revisions} empty="Nothing has changed in the last 90 days.">
        {({ revision, summary, actor, at }) => (
          <li key={revision}>
            <span>
              {summary}
              <br />
              <small>
                {actor}, <When time={at} />
              </small>
            </span>
            {revision === newest ? (
              <span className="badge">current</span>
            ) : (
              <button type="button" onClick={() => restore(revision)}>
                Restore
              </button>
            )}
          </li>
        )}
      </List>
    </Dialog>
  );
}
