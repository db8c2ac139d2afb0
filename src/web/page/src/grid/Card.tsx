import { useEffect, useRef } from "react";
import { Icon } from "../ui/Icon";
import { type Drawn, type Placed, titleOf, WidgetBody } from "../widgets/WidgetBody";

const STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export interface Actions {
  /** The widget that the user has just added, to scroll to. */
  added?: string;
  onEdit?: (widget: Drawn) => void;
  onRemove?: (widgetId: string) => void;
}

interface Props extends Actions {
  widget: Placed;
  onNudge?: (step: [number, number], resize: boolean) => void;
}

export function Card(props: Props) {
  const { widget, onNudge, added } = props;
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (added === widget.id) card.current?.scrollIntoView({ block: "nearest" });
  }, [added, widget.id]);
  const title = titleOf(widget);
  return (
    <article ref={card} className={onNudge ? "card movable" : "card"} aria-label={title}>
      <header>
        <h3 title={title}>{title}</h3>
        {"library" in widget && widget.library && <span className="badge">library</span>}
        <CardButtons {...props} />
      </header>
      <div className="body">
        <WidgetBody widget={widget} />
      </div>
    </article>
  );
}

export function CardButtons({ widget, onNudge, onEdit, onRemove }: Props) {
  const title = titleOf(widget);
  return (
    <span className="tools">
      {onNudge && (
        <button
          type="button"
          className="icon grip"
          aria-label={`Move ${title}`}
          title="Drag, or use the arrow keys. With Shift they resize."
          onKeyDown={(event) => {
            const step = STEPS[event.key];
            if (!step) return;
            event.preventDefault();
            onNudge(step, event.shiftKey);
            const grip = event.currentTarget;
            requestAnimationFrame(() => grip.scrollIntoView({ block: "nearest" }));
          }}
        >
          <Icon name="move" />
        </button>
      )}
      {/* A library widget has roles of its own, whatever the dashboard's are. */}
      {onEdit && "role" in widget && widget.role !== "viewer" && (
        <button
          type="button"
          className="icon action"
          aria-label={`Edit ${title}`}
          title="Edit"
          onClick={() => onEdit(widget)}
        >
          <Icon name="pencil" />
        </button>
      )}
      {onRemove && (
        <button
          type="button"
          className="icon action"
          aria-label={`Remove ${title}`}
          title="Remove. History can bring it back."
          onClick={() => onRemove(widget.id)}
        >
          <Icon name="cross" />
        </button>
      )}
    </span>
  );
}
