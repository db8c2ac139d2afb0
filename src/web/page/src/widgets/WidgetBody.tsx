import type { Schemas } from "corkboard-client";
import { anonymous, useApi } from "../api";
import { Chart } from "./Chart";
import { asText, pointsOf } from "./fields";
import { Posts } from "./Posts";
import { Todos } from "./Todos";

/** What a public link gives of a widget, which is all that drawing needs. */
export type Drawn = Schemas["WidgetFields"] & { config: Schemas["Config"] };
export type Placed = Schemas["SharedSlot"];

export function titleOf(widget?: Placed): string {
  return !widget || "available" in widget ? "Unavailable widget" : widget.title || "Untitled";
}

/** Add your own types here. React escapes text, so nothing in a config can become markup. */
export function WidgetBody({ widget }: { widget: Placed }) {
  const signedIn = useApi() !== anonymous;
  if ("available" in widget)
    return <p className="empty">It was deleted, or is not shared with you.</p>;
  const { type, config } = widget;
  const needsSignIn = <p className="empty">Sign in to see {type}.</p>;
  switch (type) {
    case "note":
      return <p className="lines">{asText(config.text)}</p>;
    case "number":
      return (
        <p className="figure">
          {typeof config.value === "number"
            ? config.value.toLocaleString([], { maximumSignificantDigits: 21 })
            : asText(config.value) || "–"}{" "}
          <small>{asText(config.unit)}</small>
        </p>
      );
    case "chart":
      return <Chart points={pointsOf(config)} />;
    case "todos":
      return signedIn ? <Todos /> : needsSignIn;
    case "posts":
      if (!config.userId) return <p className="empty">No author is chosen.</p>;
      return signedIn ? <Posts userId={asText(config.userId)} /> : needsSignIn;
    default:
      return <p className="undrawn">{type}</p>;
  }
}
