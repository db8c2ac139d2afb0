import type { OpenDashboard } from "corkboard-client/react";
import { describePlace } from "../grid/boxes";
import { Dialog } from "../ui/Dialog";
import { titleOf } from "../widgets/WidgetBody";

export function ConflictDialog({ board }: { board: OpenDashboard }) {
  return (
    <Dialog title="Someone else moved the same widget">
      <ul className="rows">
        {board.conflicts.map(({ widgetId, breakpoint, mine, theirs }) => (
          <li key={`${widgetId}/${breakpoint}`}>
            <span>
              <strong>{titleOf(board.widgets.find(({ id }) => id === widgetId))}</strong>
              <br />
              Yours: {describePlace(mine)}
              <br />
              Theirs: {describePlace(theirs)}
            </span>
          </li>
        ))}
      </ul>
      <p className="hint">
        Every other move, yours and theirs, is kept either way. Their layout also stays in the
        history.
      </p>
      <div className="buttons">
        <button type="button" className="primary" onClick={() => board.resolve("mine")}>
          Keep mine
        </button>
        <button type="button" onClick={() => board.resolve("theirs")}>
          Keep theirs
        </button>
      </div>
    </Dialog>
  );
}
