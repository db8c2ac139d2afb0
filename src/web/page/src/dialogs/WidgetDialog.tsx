import { CorkboardError, type Schemas } from "corkboard-client";
import { useState } from "react";
import { useApi } from "../api";
import { Dialog } from "../ui/Dialog";
import { Failure } from "../ui/Messages";
import { useAction } from "../ui/useAction";
import { type Content, edited, FIELDS, fieldsOf, type Typed } from "../widgets/fields";
import type { Drawn } from "../widgets/WidgetBody";

interface Props {
  /** Without it the dialog makes a new one. */
  widget?: Drawn;
  create: (content: Content) => Promise<unknown>;
  onClose: () => void;
}

export function WidgetDialog({ widget, create, onClose }: Props) {
  const api = useApi();
  const [type, setType] = useState(widget?.type ?? "note");
  const [typed, setTyped] = useState<Typed>({});
  const [theirs, setTheirs] = useState<Schemas["Widget"] | "deleted">();
  const action = useAction();
  const start = widget ?? { type, title: null, config: {} };
  const fields = fieldsOf(type);

  /** Only what was typed is changed, so on top of their version their other edits stay. */
  async function saveOver(base: Drawn) {
    const path = { id: base.id };
    const { title, config } = edited(base, fields, typed);
    try {
      await api.patch("/v1/widgets/{id}", { path, version: base.version, body: { title, config } });
      onClose();
    } catch (error) {
      if (CorkboardError.has(error, 404)) return setTheirs("deleted");
      if (!CorkboardError.has(error, 412)) throw error;
      const now = await api.get("/v1/widgets/{id}", { path });
      // A save whose answer was lost is sent again, and then meets itself.
      if (fields.every(({ show }) => show(now) === show({ type, title, config }))) onClose();
      else setTheirs(now);
    }
  }
  const saveAsNew = async () => create(edited(start, fields, typed)).then(onClose);
  const changed =
    typeof theirs === "object" ? fields.filter((f) => f.show(theirs) !== f.show(start)) : [];
  const clash = changed.some((field) => field.label in typed);

  function save() {
    if (!widget || theirs === "deleted") return saveAsNew();
    return saveOver(theirs ?? widget);
  }

  return (
    <Dialog title={widget ? "Edit widget" : "New widget"} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          action.run(save);
        }}
      >
        {widget?.library && <p className="hint">An edit shows on every dashboard that it is on.</p>}
        {!widget && (
          <label>
            Type
            <select value={type} onChange={({ target }) => setType(target.value)}>
              {[...FIELDS.keys()].map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </label>
        )}
        {fields.map(({ label, rows, hint, show }) => {
          const Control = rows ? "textarea" : "input";
          return (
            // biome-ignore lint/a11y/noLabelWithoutControl: Control is an input or a textarea
            <label key={label}>
              {label}
              <Control
                rows={rows}
                placeholder={hint}
                value={typed[label] ?? show(typeof theirs === "object" ? theirs : start)}
                onChange={({ target }) => setTyped({ ...typed, [label]: target.value })}
              />
            </label>
          );
        })}
        {theirs === "deleted" && (
          <p className="message" role="alert">
            Someone else removed this widget, or your access to it. Yours can be saved as a new one.
          </p>
        )}
        {typeof theirs === "object" && (
          <div className="message" role="alert">
            <strong>Someone else changed this widget while you were editing.</strong>{" "}
            {clash
              ? "Yours is above and not saved yet."
              : "You changed different things, so saving keeps both."}
            {changed.map(({ label, show }) => (
              <p key={label} className="lines">
                Their {label.toLowerCase()}: {show(theirs)}
              </p>
            ))}
          </div>
        )}
        <Failure error={action.error} />
        <div className="buttons">
          {clash && (
            <button type="button" className="primary" onClick={() => action.run(saveAsNew)}>
              Keep both, mine as a new widget
            </button>
          )}
          <button type="submit" className={clash ? "" : "primary"} aria-disabled={action.busy}>
            {clash ? "Replace theirs" : "Save"}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
