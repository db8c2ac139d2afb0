import { useState } from "react";

/** Runs what a button or form does, one at a time, and keeps its failure for showing. */
export function useAction() {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<Error>();

  async function run(work: () => Promise<unknown>) {
    if (busy) return;
    setBusy(true);
    setError(undefined);
    await work().catch(setError);
    setBusy(false);
  }

  return { busy, error, run };
}
