import { CorkboardError, type Dashboard } from "corkboard-client";
import { useState } from "react";
import { Dialog } from "../ui/Dialog";
import { Failure } from "../ui/Messages";
import { useAction } from "../ui/useAction";

interface Props {
  /** As it is now. Without it the dialog makes a new one. */
  dashboard?: Dashboard;
  onSave: (
    details: { title: string; description: string | null },
    version: number,
  ) => Promise<unknown>;
  onClose: () => void;
}

export function DetailsDialog({ dashboard, onSave, onClose }: Props) {
  // What is untouched follows the dashboard, so saving keeps someone else's edit to it.
  const [typed, setTyped] = useState<{ title?: string; description?: string }>({});
  const { title = dashboard?.title ?? "", description = dashboard?.description ?? "" } = typed;
  const [opened] = useState(dashboard?.version ?? 0);
  const action = useAction();
  const stale = dashboard && CorkboardError.has(action.error, 412);

  return (
    <Dialog title={dashboard ? "Rename" : "New dashboard"} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          const version = stale ? dashboard.version : opened;
          action.run(() =>
            onSave({ title, description: description || null }, version).then(onClose),
          );
        }}
      >
        <label>
          Title
          <input
            required
            value={title}
            onChange={({ target }) => setTyped({ ...typed, title: target.value })}
          />
        </label>
        <label>
          Description
          <textarea
            rows={2}
            value={description}
            onChange={({ target }) => setTyped({ ...typed, description: target.value })}
          />
        </label>
        {stale ? (
          <p className="message" role="alert">
            Someone else changed it first, to “{dashboard.title}”
            {dashboard.description && `: ${dashboard.description}`}. Save again to put what you
            typed over it.
          </p>
        ) : (
          <Failure error={action.error} />
        )}
        <div className="buttons">
          <button type="submit" className="primary" aria-disabled={action.busy}>
            Save
          </button>
        </div>
      </form>
    </Dialog>
  );
}
