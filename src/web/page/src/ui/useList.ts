import { useEffect, useState } from "react";

export interface Listed<T> {
  items?: T[];
  error?: Error;
  /** Set while the list has more. */
  more?: () => void;
  refresh: () => void;
}

/** The index takes a few seconds to list something new, so its lists are read again meanwhile. */
const CATCH_UP_MILLIS = [500, 1000, 2000, 4000, 8000];
let lastWrite = 0;

/** Call after making, sharing, restoring or deleting a dashboard or widget. */
export function expectIndexChange() {
  lastWrite = Date.now();
}

/** The start of a list. It is read again whenever `walk` changes, so memoize that. */
export function useList<T>(walk: () => AsyncIterable<T>): Listed<T> {
  const [wanted, setWanted] = useState({ count: 48 });
  const [found, setFound] = useState<{ items?: T[]; error?: Error }>({});

  useEffect(() => {
    let current = true;
    let timer: ReturnType<typeof setTimeout>;
    async function read(round: number) {
      const lagging = Date.now() - lastWrite < 10_000;
      const result = await take(walk(), wanted.count + 1).then(
        (items) => ({ items }),
        (error: Error) => ({ error }),
      );
      if (!current) return;
      setFound(result);
      const pause = CATCH_UP_MILLIS[round];
      if (lagging && pause) timer = setTimeout(() => read(round + 1), pause);
    }
    read(0);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [walk, wanted]);

  const hasMore = (found.items?.length ?? 0) > wanted.count;
  return {
    items: found.items?.slice(0, wanted.count),
    error: found.error,
    more: hasMore ? () => setWanted({ count: wanted.count * 2 }) : undefined,
    refresh: () => setWanted((same) => ({ ...same })),
  };
}

async function take<T>(source: AsyncIterable<T>, count: number): Promise<T[]> {
  const items: T[] = [];
  for await (const item of source) {
    if (items.push(item) === count) break;
  }
  return items;
}
