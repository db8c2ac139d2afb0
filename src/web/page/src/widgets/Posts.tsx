import { useCallback } from "react";
import { useApi } from "../api";
import { List } from "../ui/List";
import { When } from "../ui/Messages";
import { useList } from "../ui/useList";

export function Posts({ userId }: { userId: string }) {
  const api = useApi();
  const posts = useList(
    useCallback(() => api.list("/v1/users/{userId}/posts", { path: { userId } }), [api, userId]),
  );
  return (
    <List of={posts} empty="No posts yet.">
      {({ id, title, body, createdAt }) => (
        <li key={id}>
          <article>
            <strong>{title}</strong>{" "}
            <small>
              <When time={createdAt} />
            </small>
            <p className="lines">{body}</p>
          </article>
        </li>
      )}
    </List>
  );
}
