import type { Slot } from "corkboard-client";
import { useCallback, useState } from "react";
import { useApi } from "../api";
import { Dialog } from "../ui/Dialog";
import { List } from "../ui/List";
import { Failure } from "../ui/Messages";
import { Search } from "../ui/Search";
import { useAction } from "../ui/useAction";
import { useList } from "../ui/useList";

interface Props {
  placed: Slot[];
  onPlace: (widgetId: string) => Promise<unknown>;
  onClose: () => void;
}

export function PlaceDialog({ placed, onPlace, onClose }: Props) {
  const api = useApi();
  const [q, setQ] = useState("");
  const action = useAction();
  const library = useList(
    useCallback(
      () => api.list("/v1/widgets", { query: { q, library: true, order: "desc" } }),
      [api, q],
    ),
  );

  return (
    <Dialog title="Place a library widget" onClose={onClose}>
      <p className="hint">
        One that you own shows to everyone who sees this dashboard. Any other shows only to people
        who can already see it.
      </p>
      <Search label="Search the library" value={q} onChange={setQ} />
      <Failure error={action.error} />
      <List
        of={library}
        empty={q ? "No widget matches." : "The library is empty. Add to it under Widgets."}
      >
        {({ id, title, type, role }) => (
          <li key={id}>
            <span>
              <strong>{title || "Untitled"}</strong>{" "}
              <small>
                {type}, {role}
              </small>
            </span>
            {placed.some((widget) => widget.id === id) ? (
              <span className="badge">placed</span>
            ) : (
              <button type="button" onClick={() => action.run(() => onPlace(id).then(onClose))}>
                Place
              </button>
            )}
          </li>
        )}
      </List>
    </Dialog>
  );
}
