import type { ReactNode } from "react";
import { Failure, Loading } from "./Messages";
import type { Listed } from "./useList";

interface Props<T> {
  of: Listed<T>;
  empty: string;
  className?: string;
  children: (item: T) => ReactNode;
}

export function List<T>({ of, empty, className = "rows", children }: Props<T>) {
  if (of.error) return <Failure error={of.error} retry={of.refresh} />;
  if (!of.items) return <Loading />;
  if (of.items.length === 0) return <p className="empty">{empty}</p>;
  return (
    <>
      <ul className={className}>{of.items.map(children)}</ul>
      {of.more && (
        <button type="button" className="more" onClick={of.more}>
          Show more
        </button>
      )}
    </>
  );
}
