import { once } from "node:events";
import { statSync } from "node:fs";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Corkboard } from "corkboard-client";
import { canOpen, documentOf, test, withKey } from "./cli";
import { baseUrl, expect, tokenFor } from "./server";

const owner = (principal: string) => ({ principal, role: "owner" as const });

async function folderOf(api: Corkboard, key: string) {
  const id = (await withKey(api, key)).folderId;
  return id ? api.get("/v1/folders/{id}", { path: { id } }) : undefined;
}

const addNote = async (api: Corkboard, key: string) =>
  api.post("/v1/dashboards/{id}/widgets", {
    path: { id: (await withKey(api, key)).id },
    body: { type: "note" },
  });

test("a file that a person wrote is unchanged after its push, until either side changes", async ({
  shell,
  as,
}) => {
  shell.write("git/home.yaml", "title: Home # the first page");
  shell.write("git/sales.json", '{"title": "Sales"}');
  await shell.run("push", "git");
  await Promise.all(["home", "sales"].map((key) => withKey(as("owner"), key)));
  const written = () => statSync(join(shell.dir, "git/.corkboard-state")).mtimeMs;
  const before = written();

  for (const command of ["diff", "pull", "push"]) {
    expect(await shell.run(command, "git")).toEqual({ status: 0, output: "unchanged: 2\n" });
  }
  expect(written()).toBe(before);
  await addNote(as("owner"), "sales");
  expect((await shell.run("diff", "git")).output).toContain("edited since");
  expect((await shell.run("pull", "git")).output).toBe(
    "updated sales (git/sales.json)\nunchanged: 1, updated: 1\n",
  );
});

test("each tenant of a user's tokens has a state of its own, and an older state still guards", async ({
  shell,
  as,
  tenant,
}) => {
  shell.write("git/home.json", { title: "Home" });
  await shell.run("push", "git");
  const { id } = await withKey(as("owner"), "home");
  shell.replace("git/.corkboard-state", `${baseUrl} ${tenant}`, baseUrl);
  const own = { ...shell.env };

  shell.env.CORKBOARD_TOKEN = await tokenFor({ sub: "owner", tenant: `${tenant}-2` });
  expect(await shell.statuses("push", "git")).toEqual({ home: "created" });
  shell.env = own;
  await as("owner").delete("/v1/dashboards/{id}", { path: { id } });
  await expect.poll(() => as("owner").all("/v1/trash")).toHaveLength(1);
  expect((await shell.run("push", "git")).output).toContain("deleted since");
});

test("variables go through push, diff and pull, which leave an unchanged file alone", async ({
  shell,
  as,
}) => {
  const written = "title: Home\nvariables:\n  - {name: q, kind: text, default: a}\n";
  shell.write("git/home.yaml", written);
  await shell.run("push", "git");
  await withKey(as("owner"), "home");
  await shell.run("pull", "copy");
  const pulled = shell.read("copy/home.json");
  expect(JSON.parse(pulled).variables).toMatchObject([{ name: "q", kind: "text", default: "a" }]);
  for (const dir of ["git", "copy"]) {
    for (const command of ["pull", "diff", "push"])
      expect(await shell.run(command, dir)).toEqual({ status: 0, output: "unchanged: 1\n" });
  }
  expect([shell.read("git/home.yaml"), shell.read("copy/home.json")]).toEqual([written, pulled]);

  shell.replace("git/home.yaml", "default: a", "default: b");
  expect((await shell.run("diff", "git")).output).toContain(
    '  dashboard variables.q.default: "a" → "b"\n',
  );
  await shell.run("push", "git");
  expect((await shell.run("push", "copy")).output).toContain("edited since");
  await shell.run("pull", "copy");
  expect(shell.read("copy/home.json")).toBe(pulled.replace('"default": "a"', '"default": "b"'));
});

test("a state from before documents had typeVersion and variables shows no edit", async ({
  shell,
  as,
  tenant,
}) => {
  const body = { title: "Home", widgets: [{ key: "a", type: "note" }] };
  await as("owner").put("/v1/documents/{key}", { path: { key: "home" }, body });
  shell.write("git/.corkboard-state", {
    [`${baseUrl} ${tenant}`]: { home: { own: "fb2ebcf52725dfe6", library: {} } },
  });
  shell.write("git/home.json", { ...body, title: "Start" });

  expect(await shell.statuses("push", "git")).toEqual({ home: "updated" });
});

test("a push waits out more 429s in a row than the client would retry", async ({ shell, as }) => {
  let refusals = 0;
  const limiter = createServer((incoming, outgoing) => {
    const { method, headers, url } = incoming;
    if (method === "PUT" && refusals++ < 7) {
      incoming.resume();
      outgoing.writeHead(429, { "Retry-After": "0" }).end();
    } else {
      const onward = request(
        baseUrl + url,
        { method, headers: { ...headers, host: new URL(baseUrl).host } },
        (answer) => answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers)),
      );
      incoming.pipe(onward);
    }
  });
  await once(limiter.listen(0, "127.0.0.1").unref(), "listening");
  shell.env.CORKBOARD_URL = `http://127.0.0.1:${(limiter.address() as AddressInfo).port}`;
  shell.write("git/home.json", { title: "Home" });

  expect(await shell.statuses("push", "git").finally(() => limiter.close())).toEqual({
    home: "created",
  });
  expect(await canOpen(as("owner"), "home")).toBe(true);
});

test("folders are made once, followed when renamed, and pulled", async ({ shell, as }) => {
  const api = as("owner");
  shell.write(
    "git/a.json",
    '{"title": "A", "config": {"folder": 1.0}, "folder": ["Sales", "Europe"]}',
  );
  shell.write("git/b.yaml", "folder: [Sales]\ntitle: B");
  shell.write("git/bad.yaml", "folder: [Unused]\ntitle: ''");
  expect((await shell.run("diff", "git")).output).toContain("  put in Sales / Europe (new)");
  await shell.run("push", "git");
  shell.remove("git/bad.yaml");
  const { id = "" } = (await folderOf(api, "b")) ?? {};
  expect(await folderOf(api, "a")).toMatchObject({ title: "Europe", parentId: id });

  await api.patch("/v1/folders/{id}", { path: { id }, version: "*", body: { title: "Revenue" } });
  shell.write("git/c.yaml", "folder: [Sales]\ntitle: C");
  expect((await shell.run("push", "git")).output).toContain("created: 1, unchanged: 2\n");
  expect((await folderOf(api, "c"))?.id).toBe(id);
  await expect.poll(() => api.all("/v1/folders")).toHaveLength(2);

  await shell.run("pull", "clone");
  expect(shell.read("clone/a.json")).toMatch(
    /"folder": \[\s+"Revenue",\s+"Europe"\s+\].*"folder": 1.0/s,
  );
  expect(await shell.run("diff", "clone")).toEqual({ status: 0, output: "unchanged: 3\n" });

  const path = { id: (await withKey(api, "a")).id, principal: "user:viewer" };
  await api.put("/v1/dashboards/{id}/grants/{principal}", { path, body: { role: "viewer" } });
  await withKey(as("viewer"), "a");
  const token = await tokenFor({ sub: "viewer", tenant: (await api.get("/v1/policy")).tenant });
  await shell.run("pull", "hidden", "--token", token);
  expect(JSON.parse(shell.read("hidden/a.json"))).not.toHaveProperty("folder");
});

test("someone else's folder is used only if forced, even after a pull", async ({ shell, as }) => {
  const grants = [{ principal: "everyone", role: "editor" as const }];
  const { id: folderId } = await as("member").post("/v1/folders", {
    body: { title: "Sales", grants },
  });
  await as("member").put("/v1/documents/{key}", {
    path: { key: "bait" },
    query: { folderId },
    body: { title: "Bait" },
  });
  await withKey(as("owner"), "bait");
  await expect.poll(() => as("owner").all("/v1/folders")).toHaveLength(1);
  await shell.run("pull", "git");
  shell.write("git/private.json", { title: "Private", folder: ["Sales"] });
  shell.write("forced/open.json", { title: "Open", folder: ["Sales"] });

  expect((await shell.run("push", "forced", "--force")).output).toMatch(
    /^sharing open .*: put in Sales, which gives .*everyone as editor/,
  );
  expect((await folderOf(as("owner"), "open"))?.id).toBe(folderId);
  expect((await shell.run("push", "git")).output).toContain("Sales is someone else's");
  expect(await canOpen(as("member"), "private")).toBe(false);
  expect((await shell.run("diff", "git")).status).toBe(0);
});

test("a grant or a move is named by diff and push, and made only with --add-grants", async ({
  shell,
  as,
}) => {
  const viewers = [{ principal: "group:ops", role: "viewer" as const }];
  await as("owner").post("/v1/folders", { body: { title: "Ops", grants: viewers } });
  for (const key of ["granted", "moved"]) shell.write(`git/${key}.json`, { title: key });
  await shell.run("push", "git");
  shell.write("git/granted.json", {
    title: "granted",
    grants: [...viewers, { principal: "user:owner", role: "viewer" }],
  });
  shell.write("git/moved.json", { title: "moved", folder: ["Ops", "Daily"] });
  const changes = [
    "grant group:ops as viewer",
    "move to Ops / Daily (new); gives group:ops as viewer",
  ];
  const seen = () => Promise.all(["granted", "moved"].map((key) => canOpen(as("viewer"), key)));

  for (const [command, status] of [
    ["diff", 1],
    ["push", 0],
    ["diff", 1],
  ] as const) {
    expect(await shell.run(command, "git")).toEqual({
      status,
      output: `unchanged granted (git/granted.json)\n  needs --add-grants: ${changes[0]}\nunchanged moved (git/moved.json)\n  needs --add-grants: ${changes[1]}\nunchanged: 2, withheld: 2\n`,
    });
  }
  const planned = await shell.run("diff", "git", "--add-grants", "--json");
  expect(JSON.parse(planned.output).results).toMatchObject(
    changes.map((each) => ({ status: "updated", access: [each] })),
  );
  expect(await seen()).toEqual([false, false]);
  expect((await shell.run("push", "git", "--add-grants", "--json")).output).toBe(planned.output);
  expect(await seen()).toEqual([true, true]);
  expect((await withKey(as("owner"), "granted")).role).toBe("owner");
  expect(await shell.run("diff", "git")).toEqual({ status: 0, output: "unchanged: 2\n" });
});

test("a higher role that expires does not replace a lasting grant", async ({ shell, as }) => {
  const viewer = { principal: "group:ops", role: "viewer" };
  shell.write("git/a.json", { title: "a", grants: [viewer] });
  await shell.run("push", "git");
  const expiresAt = new Date(Date.now() + 86_400_000).toISOString();
  shell.write("git/a.json", { title: "a", grants: [{ ...viewer, role: "editor", expiresAt }] });

  expect((await shell.run("diff", "git")).output).toContain("grant group:ops as editor until");
  expect(await shell.run("push", "git", "--add-grants")).toMatchObject({
    status: 2,
    output: expect.stringContaining("they would lose their longer grant as viewer"),
  });
  const path = { id: (await withKey(as("owner"), "a")).id };
  expect(await as("owner").all("/v1/dashboards/{id}/grants", { path })).toContainEqual(
    expect.objectContaining({ ...viewer, expiresAt: null }),
  );
});

test("the backend's folders belong to their dashboards' common owners, and a merge moves nothing", async ({
  shell,
  as,
  tenant,
}) => {
  await shell.becomeBackend();
  const write = (key: string, folder: string[], ...owners: string[]) =>
    shell.write(`git/${key}.json`, { title: key, folder, grants: owners.map(owner) });
  write("a", ["Team"], "user:ann", "user:owner");
  write("b", ["Team"], "user:bob", "user:owner");
  write("c", ["Mixed"], "user:ann");
  write("d", ["Mixed"], "user:bob");
  const merge = ["push", "git", "--merge", "--tenant", tenant];

  expect((await shell.run(...merge)).output).toMatch(
    new RegExp(`^new tenant ${tenant}.*none in common.*created: 2, failed: 2`, "s"),
  );
  expect(await canOpen(as("ann"), "b")).toBe(false);
  write("a", ["Elsewhere"], "user:ann", "user:owner", "user:cat");
  const { output } = await shell.run(...merge, "--add-grants");
  expect(output).toMatch(/^sharing .* a .*: grant user:cat as owner\n/);
  expect(await canOpen(as("cat"), "a")).toBe(true);
  expect((await folderOf(as("owner"), "a"))?.title).toBe("Team");
  await expect.poll(() => as("owner").all("/v1/folders")).toHaveLength(1);
});

test("import --folders files a tree, apart for each owner", async ({ shell, as, tenant }) => {
  await shell.becomeBackend();
  const run = (name: string, ...more: string[]) =>
    shell.statuses(
      "import",
      name,
      "--folders",
      "--tenant",
      tenant,
      "--owner",
      `user:${name}`,
      ...more,
    );
  for (const file of ["ann/top", "ann/Ops/Hosts/cpu", "ann/a/b/c/d/e/deep", "bob/Ops/pay"]) {
    shell.write(`${file}.json`, { uid: file.split("/").at(-1), title: file, panels: [] });
  }

  expect(await run("ann")).toEqual({ top: "created", cpu: "created", deep: "failed" });
  await expect.poll(() => as("ann").all("/v1/folders")).toHaveLength(2);
  expect(await run("bob")).toEqual({ pay: "created" });
  expect(await canOpen(as("ann"), "pay")).toBe(false);
  expect(await folderOf(as("ann"), "top")).toBeUndefined();

  shell.write("ann/Ops/top.json", shell.read("ann/top.json"));
  shell.remove("ann/top.json");
  expect(await run("ann")).toMatchObject({ top: "unchanged", cpu: "unchanged" });
  expect(await run("ann", "--add-grants")).toMatchObject({ top: "updated", cpu: "unchanged" });
  expect((await folderOf(as("ann"), "top"))?.id).toBe((await folderOf(as("ann"), "cpu"))?.parentId);
});

test("--prune trashes only what the folder pushed and nobody has edited", async ({ shell, as }) => {
  const api = as("owner");
  const put = (key: string) =>
    api.put("/v1/documents/{key}", { path: { key }, body: { title: key } });
  const gone = ["edited", "old", "remade"];
  for (const key of ["kept", ...gone]) shell.write(`git/${key}.json`, { title: key });
  await shell.run("push", "git");
  await addNote(api, "edited");
  await api.delete("/v1/dashboards/{id}", { path: { id: (await withKey(api, "remade")).id } });
  for (const key of ["remade", "theirs"]) await put(key).then(() => withKey(api, key));
  for (const key of ["kept", ...gone]) shell.remove(`git/${key}.json`);

  for (const dir of ["git", "gti"])
    expect((await shell.run("push", dir, "--prune")).status).toBe(2);
  shell.write("git/renamed.json", '{"key": "kept", "title": ');
  expect(Object.values(await shell.statuses("push", "git", "--prune"))).not.toContain("trashed");
  shell.write("git/renamed.json", { key: "kept", title: "kept" });
  const others = { kept: "unchanged", edited: "skipped", remade: "skipped", theirs: "skipped" };
  expect(await shell.statuses("push", "git")).toEqual({ ...others, old: "skipped" });
  expect(await shell.run("diff", "git", "--prune")).toEqual({
    status: 1,
    output: expect.stringContaining("to trash old"),
  });
  expect(await canOpen(api, "old")).toBe(true);

  expect((await shell.run("push", "git", "--prune", "--force")).output).toMatch(
    /^trashing old\n.*trashed: 1/s,
  );
  expect(await shell.statuses("push", "git", "--prune")).toEqual(others);
  expect((await api.all("/v1/dashboards")).map(({ key }) => key).sort()).toEqual(
    Object.keys(others).sort(),
  );
  shell.write("git/old.json", { title: "old" });
  expect((await shell.statuses("push", "git")).old).toBe("created");
});

test("diff foresees a push whose files depend on each other's library widgets", async ({
  shell,
  as,
}) => {
  const write = (key: string, content = {}) =>
    shell.write(`git/${key}.json`, {
      title: key,
      widgets: [{ key: "kpi", libraryKey: "kpi", ...content }],
    });
  const expectBoth = async (statuses: object) => {
    for (const command of ["diff", "push"])
      expect(await shell.statuses(command, "git")).toEqual(statuses);
  };
  write("a");
  write("z", { type: "number", config: { n: 1 } });
  await expectBoth({ a: "created", z: "created" });

  for (const key of ["b", "z"]) write(key, { type: "number", config: { n: 2 } });
  await expectBoth({ a: "unchanged", b: "created", z: "updated" });
  write("b", { type: "number", config: { n: 3 } });
  await expectBoth({ a: "unchanged", b: "updated", z: "failed" });
  expect((await documentOf(as("owner"), "a")).widgets[0]?.config).toEqual({ n: 3 });
});
