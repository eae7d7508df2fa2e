import { expect, test } from "vitest";
import { apply } from "@/e2e/support/api-helpers";
import { addPerson } from "@/e2e/support/people";
import { startWorkspace } from "@/e2e/support/test-workspace";

const name = "handbook";
const manifest = { kind: "KnowledgeSource", name, grants: [{ to: "service:reader", role: "user" }] };

async function startHandbook() {
  const workspace = await startWorkspace();
  const { api } = workspace;
  const reader = await workspace.serviceAccount("reader");
  await apply(api, manifest);
  const upload = (document, text) => api.knowledge.upload({ params: { name }, body: new File([text], document) });
  const search = async (q) => (await reader.knowledge.search({ name, q })).items;
  return { api, reader, upload, search, database: workspace.server.platform.database };
}

test("each change of a document shows in the next search and in the log, and leaves resolved agents alone", async () => {
  const { api, reader, upload, search, database } = await startHandbook();
  const partsRevision = async () => (await database.read.workspace.findFirstOrThrow()).partsRevision;
  const before = await partsRevision();
  const document = "hr/Congés 100%.md";

  await upload("pay.txt", "Pay is monthly, also during leave.");
  expect(await upload(document, "# Leave\n25 days.")).toMatchObject({ name: document, outcome: "added" });
  expect(await search("How much leave?")).toEqual([
    { document, place: "Leave", text: "25 days." },
    { document: "pay.txt", place: "Line 1", text: "Pay is monthly, also during leave." },
  ]);

  expect((await upload(document, "# Leave\n30 days.")).outcome).toBe("replaced");
  expect((await upload(document, "# Leave\n30 days.")).outcome).toBe("unchanged");
  await expect(upload(document, " ")).rejects.toThrow("This file has no text.");
  expect(await search("days")).toMatchObject([{ text: "30 days." }]);
  expect(await (await reader.knowledge.download({ name, document })).text()).toBe("# Leave\n30 days.");

  await api.knowledge.deleteDocument({ name, document });
  expect(await search("days")).toEqual([]);
  expect(await partsRevision()).toBe(before);

  const { id } = await api.knowledge.get({ name });
  const { items } = await api.audit.activity({ kind: "knowledge", id });
  expect(items.map(({ action }) => action.replace("knowledge.", "")).reverse()).toEqual([
    "created",
    "shared",
    ...["added", "added", "replaced", "downloaded", "deleted"].map((verb) => `document_${verb}`),
  ]);

  expect((await apply(api, manifest)).items).toMatchObject([{ outcome: "unchanged" }]);
  await apply(api, { ...manifest, grants: [] });
  await expect(search("pay")).rejects.toMatchObject({ status: 404 });
});

test("what would pass a limit is refused, and nothing is lost", async () => {
  const { api, upload } = await startHandbook();
  const sections = (word) => `# ${word}\n`.repeat(15_000);
  await upload("a.md", sections("one"));
  await upload("b.md", sections("two"));
  await expect(upload("c.md", "More")).rejects.toThrow(
    "With this file, the source is over the limit of 30,000 passages.",
  );
  await expect(upload("a.md", new Uint8Array(21 * 2 ** 20))).rejects.toThrow("a.md is over the limit of 20 MB.");
  expect((await upload("b.md", sections("three"))).outcome).toBe("replaced");
  expect((await api.knowledge.list()).items).toMatchObject([{ name, documents: 2 }]);
  const last = await api.knowledge.passages({ name, document: "a.md", offset: 14_999 });
  expect(last).toEqual({ items: [{ place: "one", text: "one" }], nextOffset: null });
});

test("a manager grants a request, and a leaver's source is handed over", async () => {
  const { api, reader } = await startHandbook();
  const { id } = await reader.access.request({ kind: "knowledge", name, role: "manager" });
  await api.access.decide({ id, grant: true });
  expect((await reader.knowledge.get({ name })).permissions).toEqual(["use", "manage"]);

  const own = { kind: "knowledge", id: (await reader.knowledge.create({ name: "own" })).id };
  const heir = await addPerson(api, "heir@example.com");
  await api.people.deactivate({ id: (await reader.people.me()).id, handOverTo: heir.id });
  expect((await api.people.holdings({ id: heir.id })).owned).toMatchObject([own]);
  expect((await api.access.explain({ ...own, userId: heir.id })).sources).toEqual([{ via: "direct", role: "manager" }]);
});
