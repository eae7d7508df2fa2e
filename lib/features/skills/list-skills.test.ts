import { expect, test } from "vitest";
import { apply, collect, publish, skillText } from "@/e2e/support/api-helpers";
import { startWorkspace } from "@/e2e/support/test-workspace";

const names = ({ items }) => items.map(({ name }) => name);

test("paging gives every skill once, past any database's limit on parameters", async () => {
  const { api } = await startWorkspace();
  const all = Array.from({ length: 1100 }, (_, n) => `skill-${String(n).padStart(4, "0")}`);
  await publish(api, "many", Object.fromEntries(all.map((name) => [`${name}/SKILL.md`, skillText(name)])));
  const first = await api.skills.list({ limit: 1000 });
  const second = await api.skills.list({ limit: 1000, cursor: first.nextCursor });
  expect([...names(first), ...names(second)]).toEqual(all);
  expect(second).toMatchObject({ nextCursor: null, total: 1100 });

  const found = await api.skills.list({ q: "skill", limit: 1000 });
  const rest = await api.skills.list({ q: "skill", limit: 1000, cursor: found.nextCursor });
  expect([...names(found), ...names(rest)].sort()).toEqual(all);
  expect(rest).toMatchObject({ nextCursor: null, total: 1100 });
  await expect(api.skills.list({ q: "0007", cursor: found.nextCursor })).rejects.toThrow("not from this list");
});

test("search ranks names over bodies, follows new versions, and combines with filters", async () => {
  const workspace = await startWorkspace();
  const { api } = workspace;
  await publish(
    api,
    "a",
    { "invoices/SKILL.md": skillText("invoices", { tools: "erp.find" }) },
    { label: "production" },
  );
  await publish(api, "b", { "travel/SKILL.md": skillText("travel", { body: "Keep each invoice." }) });
  const find = async (input) => names(await api.skills.list(input));

  expect(await find({ q: "invoi" })).toEqual(["invoices", "travel"]);
  expect(await find({ q: "invoice", repository: "b" })).toEqual(["travel"]);
  expect(await find({ label: "production" })).toEqual(["invoices"]);
  expect(await find({ integration: "erp" })).toEqual(["invoices"]);
  expect(await find({ order: "updated" })).toEqual(["travel", "invoices"]);
  expect(await api.skills.filters()).toEqual({ labels: ["latest", "production"], integrations: ["erp"] });
  await expect(find({ repository: "c" })).rejects.toThrow('There is no repository "c".');

  await publish(api, "b", { "travel/SKILL.md": skillText("travel", { body: "Book trains." }) });
  expect(await find({ q: "invoice" })).toEqual(["invoices"]);
  await workspace.restart();
  expect(await find({ q: "train" })).toEqual(["travel"]);
});

test("a search shows and counts only what the caller may read", async () => {
  const workspace = await startWorkspace();
  const reader = await workspace.serviceAccount("reader");
  await publish(workspace.api, "closed", { "invoices/SKILL.md": skillText("invoices") });
  await publish(workspace.api, "open", { "travel/SKILL.md": skillText("travel", { body: "Keep each invoice." }) });
  await apply(workspace.api, { kind: "Repository", name: "open", grants: [{ to: "service:reader", role: "builder" }] });
  expect(await reader.skills.list({ q: "invoices", limit: 1 })).toMatchObject({
    items: [{ name: "travel" }],
    total: 1,
    nextCursor: null,
  });
  const found = async (client) => names(await client.skills.list({ q: "invoices" }));
  expect([await found(workspace.api), await found(reader)]).toEqual([["invoices", "travel"], ["travel"]]);
  await workspace.api.skills.archive({ ref: "closed/invoices", archived: true });
  expect(await found(workspace.api)).toEqual(["travel"]);
  await apply(workspace.api, { kind: "Repository", name: "open", grants: [] });
  expect(await found(reader)).toEqual([]);
});

test("a step's shortlist ranks the bodies of its own versions, and the catalog those of the latest", async () => {
  const { api } = await startWorkspace();
  const files = (name, body) => ({
    [`${name}/SKILL.md`]: skillText(name, { body, description: "Helps. ".repeat(80) }),
  });
  await publish(api, "a", { ...files("travel", "Book trains."), ...files("leave", "Count days.") });
  await publish(api, "a", { ...files("travel", "Book ferries."), ...files("freight", "Load trains and ferries.") });
  const skills = [{ ref: "a/travel@1" }, { ref: "a/leave" }];
  await apply(api, {
    kind: "Agent",
    name: "desk",
    steps: [{ name: "answer", model: "rehearsal", skills, catalogBudget: 100 }],
  });
  const shortlist = async (message) => {
    const events = await collect(api.runs.start({ name: "desk", message, draft: true }));
    return events.find(({ type }) => type === "step.started").skills.map(({ skill }) => skill);
  };
  expect(await shortlist("trains")).toEqual(["travel"]);
  expect(await shortlist("ferries")).toEqual([]);
  expect(names(await api.skills.list({ q: "trains" }))).toEqual(["freight"]);
});

test("a bare name that two repositories have is refused, naming both", async () => {
  const { api } = await startWorkspace();
  for (const repository of ["a", "b"]) await publish(api, repository, { "leave/SKILL.md": skillText("leave") });
  await expect(api.skills.get({ ref: "leave" })).rejects.toThrow(/a\/leave, b\/leave|b\/leave, a\/leave/);
});
