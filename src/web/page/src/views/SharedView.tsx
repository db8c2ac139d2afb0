import { CorkboardError, type Schemas } from "corkboard-client";
import { useEffect, useState } from "react";
import { anonymous } from "../api";
import { Grid } from "../grid/Grid";
import { Failure, Loading } from "../ui/Messages";

async function follow(token: string): Promise<Schemas["SharedDashboard"]> {
  const page = (cursor?: string) =>
    anonymous.get("/v1/shared/{token}", { path: { token }, query: { limit: 200, cursor } });
  const dashboard = await page();
  for (let cursor = dashboard.widgets.nextCursor; cursor; ) {
    const { widgets } = await page(cursor);
    dashboard.widgets.items.push(...widgets.items);
    cursor = widgets.nextCursor;
  }
  return dashboard;
}

export function SharedView({ token }: { token: string }) {
  const [dashboard, setDashboard] = useState<Schemas["SharedDashboard"]>();
  const [error, setError] = useState<Error>();
  useEffect(() => {
    follow(token).then(setDashboard, setError);
  }, [token]);

  if (CorkboardError.has(error, 404))
    return <p className="empty">This link does not work any more.</p>;
  if (error) return <Failure error={error} retry={() => location.reload()} />;
  if (!dashboard) return <Loading />;
  return (
    <>
      <div className="heading">
        <hgroup>
          <h1>{dashboard.title}</h1>
          <p>{dashboard.description}</p>
        </hgroup>
        <span className="badge">Public link, read only</span>
      </div>
      <Grid widgets={dashboard.widgets.items} />
    </>
  );
}
