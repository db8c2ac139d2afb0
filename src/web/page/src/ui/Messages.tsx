export function Loading() {
  return <p className="empty">Loading…</p>;
}

export function Failure({ error, retry }: { error?: Error; retry?: () => void }) {
  if (!error) return null;
  return (
    <p className="message failure" role="alert">
      <span>{error instanceof TypeError ? "The server could not be reached." : error.message}</span>
      {retry && (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
    </p>
  );
}

export function Warnings({ title, lines }: { title: string; lines?: string[] }) {
  if (!lines?.length) return null;
  return (
    <details className="message" open={lines.length < 4}>
      <summary>{title}</summary>
      <p className="lines">{lines.join("\n")}</p>
    </details>
  );
}

export function When({ time }: { time: string }) {
  const text = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return <time dateTime={time}>{text}</time>;
}
