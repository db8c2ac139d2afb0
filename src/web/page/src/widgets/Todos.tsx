import { useCallback, useState } from "react";
import { useApi } from "../api";
import { List } from "../ui/List";
import { Failure, When } from "../ui/Messages";
import { useAction } from "../ui/useAction";
import { useList } from "../ui/useList";

/** The open todos of whoever is looking. */
export function Todos() {
  const api = useApi();
  const [text, setText] = useState("");
  const action = useAction();
  const todos = useList(
    useCallback(() => api.list("/v1/me/todos", { query: { open: true } }), [api]),
  );
  const finish = (id: string) =>
    api.patch("/v1/me/todos/{id}", { path: { id }, body: { done: true } }).then(todos.refresh);

  async function add() {
    await api.post("/v1/me/todos", { body: { text } });
    setText("");
    todos.refresh();
  }

  return (
    <>
      <List of={todos} empty="Nothing to do.">
        {(todo) => (
          <li key={todo.id}>
            <label>
              <input
                type="checkbox"
                checked={false}
                onChange={() => action.run(() => finish(todo.id))}
              />
              {todo.text}
            </label>
            <small>{todo.dueAt && <When time={todo.dueAt} />}</small>
          </li>
        )}
      </List>
      <Failure error={action.error} />
      <form
        onSubmit={(event) => {
          event.preventDefault();
          action.run(add);
        }}
      >
        <input
          required
          aria-label="Add a todo"
          placeholder="Add a todo"
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      </form>
    </>
  );
}
