import { parseJson, type Widget } from "corkboard-client";

export type Content = Pick<Widget, "type" | "title" | "config">;
/** The text of each field that the user has touched, by its label. */
export type Typed = Record<string, string>;

/** One input of the widget form. */
interface Field {
  label: string;
  rows?: number;
  hint?: string;
  show: (content: Content) => string;
  apply: (content: Content, text: string) => Content;
}

const TITLE: Field = {
  label: "Title",
  show: ({ title }) => title ?? "",
  apply: (content, text) => ({ ...content, title: text || null }),
};

const WHOLE_CONFIG: Field = {
  label: "Config",
  rows: 12,
  show: ({ config }) => JSON.stringify(config, null, 2),
  apply: (content, text) => ({ ...content, config: parseJson(text) as Content["config"] }),
};

function setting(key: string, label: string, read = (text: string): unknown => text): Field {
  return {
    label,
    show: ({ config }) => asText(config[key]),
    apply: (content, text) => ({ ...content, config: { ...content.config, [key]: read(text) } }),
  };
}

const POINTS: Field = {
  ...setting("points", "Points", (text) =>
    text
      .split("\n")
      .filter((line) => line.trim())
      .map(readPoint),
  ),
  rows: 7,
  hint: "Mon: 14\nTue: 9",
  show: ({ config }) =>
    pointsOf(config)
      .map(({ label, value }) => `${label}: ${value}`)
      .join("\n"),
};

export const FIELDS = new Map<string, Field[]>([
  ["note", [{ ...setting("text", "Text"), rows: 6 }]],
  ["number", [setting("value", "Value", readNumber), setting("unit", "Unit")]],
  ["chart", [POINTS]],
  ["todos", []],
  ["posts", [{ ...setting("userId", "Author's user id"), hint: "owner" }]],
]);

export function fieldsOf(type: string): Field[] {
  return [TITLE, ...(FIELDS.get(type) ?? [WHOLE_CONFIG])];
}

export function edited({ type, title, config }: Content, fields: Field[], typed: Typed): Content {
  return fields.reduce<Content>(
    (content, { label, apply }) =>
      typed[label] === undefined ? content : apply(content, typed[label]),
    { type, title, config },
  );
}

/** A config is whatever someone saved, so nothing about its shape can be assumed. */
export function asText(value: unknown): string {
  return typeof value === "string" ? value : value == null ? "" : JSON.stringify(value);
}

export function pointsOf({ points }: Content["config"]): { label: string; value: number }[] {
  return (Array.isArray(points) ? points : [])
    .map((point) => ({
      label: asText(point?.label),
      value: Number.parseFloat(asText(point?.value)),
    }))
    .filter(({ value }) => Number.isFinite(value));
}

function readPoint(line: string) {
  const colon = line.lastIndexOf(":");
  if (colon < 0) throw new Error(`“${line}” needs a label, a colon and a number, such as Mon: 14.`);
  return { label: line.slice(0, colon).trim(), value: readNumber(line.slice(colon + 1)) };
}

function readNumber(text: string): number {
  const value = text.trim() ? Number(text) : Number.NaN;
  if (!Number.isFinite(value))
    throw new Error(`“${text.trim()}” is not a number such as 1200 or 99.5.`);
  return value;
}
