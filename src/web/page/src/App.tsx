import { useState, useSyncExternalStore } from "react";
import { ApiContext, anonymous, demoUsers } from "./api";
import { Dashboards } from "./views/Dashboards";
import { DashboardView } from "./views/DashboardView";
import { SharedView } from "./views/SharedView";
import { Trash } from "./views/Trash";
import { Widgets } from "./views/Widgets";

function onHashChange(listener: () => void) {
  window.addEventListener("hashchange", listener);
  return () => window.removeEventListener("hashchange", listener);
}

export function App() {
  const [, view = "", id] = useSyncExternalStore(onHashChange, () => location.hash).split("/");
  // Kept by tab, so that two tabs can be two people.
  const [user, setUser] = useState(sessionStorage.getItem("user") ?? "owner");
  const token = view === "shared" ? id : undefined;
  const link = (to: string, label: string) => (
    <a href={`#/${to}`} aria-current={(view || "dashboards") === to ? "page" : undefined}>
      {label}
    </a>
  );

  function content() {
    if (token) return <SharedView token={token} />;
    if (view === "dashboards" && id) return <DashboardView id={id} />;
    if (view === "widgets") return <Widgets />;
    if (view === "trash") return <Trash />;
    return <Dashboards />;
  }

  return (
    <ApiContext value={(!token && demoUsers.get(user)) || anonymous}>
      <header className="top">
        <a className="brand" href="#/">
          <img src="/icon.svg" alt="" /> Corkboard
        </a>
        {!token && (
          <>
            <nav>
              {link("dashboards", "Dashboards")}
              {link("widgets", "Widgets")}
              {link("trash", "Trash")}
              <a href="/reference">API</a>
            </nav>
            <label>
              Demo user
              <select
                value={user}
                onChange={({ target }) => {
                  sessionStorage.setItem("user", target.value);
                  setUser(target.value);
                }}
              >
                {[...demoUsers.keys()].map((name) => (
                  <option key={name}>{name}</option>
                ))}
              </select>
            </label>
          </>
        )}
      </header>
      <main key={`${user}/${id}`}>{content()}</main>
      <footer>
        Corkboard stores dashboards and runs no queries. This page draws a few widget types from
        their saved config, and shows the rest as cards for your app to draw.
      </footer>
    </ApiContext>
  );
}
