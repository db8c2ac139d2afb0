import { useState } from "react";
import GridLayout from "react-grid-layout";
import { Icon } from "../ui/Icon";
import { titleOf } from "../widgets/WidgetBody";
import { type Band, boxesOf, COLUMNS } from "./bands";
import { type Box, nudged } from "./boxes";
import { type Actions, Card, CardButtons } from "./Card";

interface Props {
  band: Band;
  width: number;
  phone: boolean;
  actions: Actions;
  onArrange?: (boxes: readonly Box[], moved: Box) => void;
}

export function BandView({ band, width, phone, actions, onArrange }: Props) {
  const [open, setOpen] = useState(true);
  const cols = phone ? 1 : COLUMNS;
  const boxes = boxesOf(band, phone);
  const widgets = new Map(band.widgets.map((widget) => [widget.id, widget]));
  const title = band.row ? titleOf(band.row) : band.section;

  // Not onLayoutChange: that also fires when the grid first draws, and opening must save nothing.
  function arrange(after: readonly Box[], id?: string) {
    const [was, moved] = [boxes, after].map((all) => all.find(({ i }) => i === id));
    const same = (["x", "y", "w", "h"] as const).every((key) => was?.[key] === moved?.[key]);
    if (moved && !same) onArrange?.(after, moved);
  }

  return (
    <section className="band" aria-label={title}>
      {title && (
        <header>
          <h2>
            <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
              <Icon name="chevron" /> {title}
            </button>
          </h2>
          {band.row && <CardButtons widget={band.row} {...actions} />}
        </header>
      )}
      {open && boxes.length > 0 && (
        <GridLayout
          width={width}
          layout={boxes}
          gridConfig={{ cols, rowHeight: 26, margin: [12, 12], containerPadding: [0, 0] }}
          // On a phone only the button drags, so that the page still scrolls.
          dragConfig={{
            enabled: !!onArrange,
            handle: phone ? ".grip" : ".card > header",
            cancel: ".action",
          }}
          resizeConfig={{ enabled: !!onArrange }}
          onDragStop={(after, was) => arrange(after, was?.i)}
          onResizeStop={(after, was) => arrange(after, was?.i)}
        >
          {boxes.map(({ i }) => {
            const widget = widgets.get(i);
            return (
              <div key={i}>
                {widget && (
                  <Card
                    widget={widget}
                    onNudge={
                      onArrange &&
                      ((step, resize) => arrange(nudged(boxes, i, step, resize, cols), i))
                    }
                    {...actions}
                  />
                )}
              </div>
            );
          })}
        </GridLayout>
      )}
    </section>
  );
}
