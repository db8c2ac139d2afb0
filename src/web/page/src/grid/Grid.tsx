import type { Layout, MoveOptions } from "corkboard-client";
import { useState } from "react";
import { useContainerWidth } from "react-grid-layout";
import { FIELDS } from "../widgets/fields";
import type { Placed } from "../widgets/WidgetBody";
import { BandView } from "./BandView";
import { bandsOf, PHONE, positionsAfter } from "./bands";
import { describePlace } from "./boxes";
import type { Actions } from "./Card";

interface Props extends Actions {
  widgets: Placed[];
  /** Called only when the user moves something. Without it the grid is read-only. */
  onMove?: (positions: Record<string, Layout>, options: MoveOptions) => void;
}

export function Grid({ widgets, onMove, ...actions }: Props) {
  const { width, containerRef, mounted } = useContainerWidth({ measureBeforeMount: true });
  const [announcement, announce] = useState("");
  const phone = width < 640;
  const bands = bandsOf(widgets);

  return (
    <div ref={containerRef}>
      {widgets.length === 0 && <p className="empty">This dashboard has no widgets yet.</p>}
      {widgets.some(
        (widget) => "type" in widget && widget.type !== "row" && !FIELDS.has(widget.type),
      ) && (
        <p className="caveat">
          Corkboard stores these panels and runs none of their queries, so each is a card for your
          app to draw.
        </p>
      )}
      {mounted &&
        bands.map((band) => (
          <BandView
            key={`${band.id}/${phone}`}
            {...{ band, width, phone, actions }}
            onArrange={
              onMove &&
              ((boxes, moved) => {
                const breakpoint = phone ? PHONE : undefined;
                onMove(positionsAfter(bands, band, boxes, phone), { breakpoint, dragged: moved.i });
                announce(`Now at ${describePlace(moved)}`);
              })
            }
          />
        ))}
      <p className="unseen" aria-live="polite">
        {announcement}
      </p>
    </div>
  );
}
