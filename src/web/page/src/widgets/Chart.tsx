export function Chart({ points }: { points: { label: string; value: number }[] }) {
  if (points.length === 0) return <p className="empty">No points yet.</p>;
  const low = points.reduce((least, { value }) => Math.min(least, value), 0);
  const high = points.reduce((most, { value }) => Math.max(most, value), 0);
  const percent = (amount: number) => `${(100 * amount) / (high - low || 1)}%`;

  return (
    <ol className="chart">
      {points.map(({ label, value }, index) => (
        <li key={index} title={`${label}: ${value}`}>
          <span>{label}</span>
          <div>
            <div
              style={{
                height: percent(Math.abs(value)),
                bottom: percent(Math.min(value, 0) - low),
              }}
            >
              <span>
                {value.toLocaleString([], { notation: "compact", maximumSignificantDigits: 3 })}
              </span>
            </div>
          </div>
        </li>
      ))}
    </ol>
  );
}
