const { rawJSON } = JSON as { rawJSON?: (text: string) => unknown };

/**
 * JSON.parse, except that a number too big or too precise for a double becomes a JSON.rawJSON, so
 * that a config which is read and saved again keeps its digits.
 */
export function parseJson(text: string): unknown {
  return JSON.parse(text, (_key: string, value: unknown, context?: { source?: string }) =>
    typeof value === "number" && rawJSON && context?.source && !fits(context.source, value)
      ? rawJSON(context.source)
      : value,
  );
}

function fits(source: string, value: number): boolean {
  const digits = (text: string) => text.replace(/e.*|\D/gi, "").replace(/^0+|0+$/g, "");
  return digits(source) === digits(String(value));
}
