import { expect, test } from "vitest";
import { apply, publish, skillText } from "@/e2e/support/api-helpers";
import { helpdeskAgent } from "@/e2e/support/helpdesk-scenario";
import { startHelpdesk } from "@/e2e/support/test-workspace";
import { activate, fire, labAgent, startTriggerLab, stay, untilEnded } from "@/e2e/support/trigger-scenario";
import { hashTriggerCases } from "../cases-hash";

const ref = "support/refunds";
const target = { name: "desk", skill: ref };
const tested = async (api, input = {}) =>
  api.triggers.result(await untilEnded(api, api.triggers.run({ ...target, ...input })));

async function addTester({ api, serviceAccount }) {
  const tester = await serviceAccount("tester");
  await apply(api, { kind: "Repository", name: "support", grants: [{ to: "service:tester", role: "builder" }] });
  await api.access.grant({
    kind: "agent",
    id: (await api.agents.get(target)).id,
    to: "service:tester",
    role: "tester",
  });
  return tester;
}

test("cases keep their order, and only a publisher changes a verdict", async () => {
  const lab = await startTriggerLab(() => undefined);
  const { api } = lab;
  const tester = await addTester(lab);
  const add = (client, cases, more = {}) => client.triggers.addCases({ ref, cases, ...more });
  expect(await add(tester, fire("z", "a", " z "), { origin: "playground" })).toMatchObject({ added: 2, duplicates: 1 });
  const changed = [...stay("z", "m"), ...fire("a")];
  expect(await add(tester, changed)).toEqual({ added: 1, duplicates: 1, flipped: 0, conflicts: stay("z") });
  await expect(add(tester, changed, { flip: true })).rejects.toThrow('"publish" permission');
  expect(await add(api, changed, { flip: true })).toEqual({ added: 0, duplicates: 2, flipped: 1, conflicts: [] });

  await expect(add(api, [...fire("b"), ...stay("b")])).rejects.toThrow("Case 2 repeats");
  await expect(add(api, fire("/refunds now"))).rejects.toThrow("forces the skill");
  await expect(add(api, fire(...Array.from({ length: 498 }, (_, at) => `${at}`)))).rejects.toThrow(
    "498 more do not fit",
  );
  const { items } = await api.triggers.cases({ ref });
  expect(items).toMatchObject([
    { ...stay("z")[0], origin: "playground", author: "tester" },
    ...fire("a"),
    ...stay("m"),
  ]);

  const ids = [items[0].id];
  expect(await api.triggers.deleteCases({ ref: "logistics/shipping", ids })).toEqual({ deleted: 0 });
  expect(await api.triggers.deleteCases({ ref, ids })).toEqual({ deleted: 1 });
  expect((await api.audit.list({})).items.filter(({ action }) => action.includes("cases"))).toMatchObject([
    { action: "skill.trigger_cases_deleted", subject: ref, detail: { prompts: ["z"] } },
    { action: "skill.trigger_cases_flipped", detail: { prompts: ["z"] } },
    { action: "skill.trigger_cases_added", detail: { count: 1 } },
    { action: "skill.trigger_cases_added", detail: { count: 2 } },
  ]);
});

test("the whole turn counts, half of the trials pass, and an error is no miss", async () => {
  const turns = { half: 0, broken: 0 };
  const { api, seen, server } = await startTriggerLab(({ message, round }) => {
    if (message === "late") return [activate("shipping"), activate("refunds")][round];
    if (round > 0) return;
    if (message === "lost") return activate("shipping");
    if (message === "eager") return activate("refunds", "shipping");
    if (message === "half" && turns.half++ === 0) return activate("refunds");
    if (message === "broken") return turns.broken++ === 0 ? { status: 401, error: "Bad key" } : activate("refunds");
  });
  const cases = [...fire("late", "lost", "half", "broken"), ...stay("eager", "quiet")];
  const result = await tested(api, { cases, runs: 2 });
  expect(result.run).toMatchObject({ status: "completed", passed: false, estimate: false, done: 12, total: 12 });
  expect(result.totals).toMatchObject({ passed: 3, failed: 2, errored: 1 });
  expect(result.cases).toMatchObject([
    { query: "late", status: "passed", fired: 2, trials: 2, instead: [] },
    { query: "lost", status: "failed", rate: 0, instead: [{ skill: "shipping", count: 2 }] },
    { query: "half", status: "passed", rate: 0.5 },
    { query: "broken", status: "errored", rate: 1, trials: 1, errors: 1, error: expect.stringContaining("Bad key") },
    { query: "eager", status: "failed", rate: 1 },
    { query: "quiet", status: "passed", rate: 0 },
  ]);
  expect(result.matrix).toEqual({
    columns: ["refunds", "shipping", null],
    rows: [
      { expected: "refunds", trials: 7, counts: [4, 4, 1] },
      { expected: null, trials: 4, counts: [2, 2, 2] },
    ],
  });
  // Nothing is asked once the skill has fired.
  expect(seen().filter(({ message }) => message === "late")).toHaveLength(4);
  expect((await api.triggers.cases({ ref })).items).toEqual([]);
  expect((await api.runs.list({})).items).toEqual([]);
  const row = await server.platform.database.read.testRun.findFirstOrThrow();
  expect(row.casesHash).not.toBe(hashTriggerCases(cases));
});

test("taking a neighbour's prompt fails the run, and only its readers see that prompt", async () => {
  const model = { shares: false };
  const lab = await startTriggerLab(({ message, round }) => {
    if (message === "parcel down") return { status: 400, error: "Cannot process: parcel down" };
    if (round === 1 && message === "both" && model.shares) return activate("shipping");
    return round === 0 && /money|stolen|both/.test(message) ? activate("refunds") : undefined;
  });
  const { api, server } = lab;
  const tester = await addTester(lab);
  const shipping = { ref: "logistics/shipping" };
  await expect(tested(api)).rejects.toThrow("has no trigger cases");

  await api.triggers.addCases({ ...shipping, cases: [...fire("parcel ignored", "both"), ...stay("money")] });
  expect(await tested(api, { runs: 1 })).toMatchObject({ run: { passed: false }, cases: [], totals: { taken: 1 } });
  await api.triggers.addCases({ ref, cases: fire("money", "both") });
  expect(await tested(api, { runs: 1 })).toMatchObject({ run: { passed: false }, totals: { taken: 1 } });
  model.shares = true;
  const fair = await tested(api);
  expect(fair.run).toMatchObject({ passed: true, total: 9 });
  expect(fair.neighbourCases).toMatchObject([
    { query: "both", shared: true, taken: false, status: "passed" },
    { query: "parcel ignored", owner: "shipping", ownerFired: 0, taken: false, status: "passed" },
  ]);
  const row = await server.platform.database.read.testRun.findUniqueOrThrow({ where: { id: fair.run.id } });
  expect(row.casesHash).toBe(hashTriggerCases(fire("both", "money")));

  await api.triggers.addCases({ ...shipping, cases: fire("parcel down") });
  expect(await tested(api, { runs: 1 })).toMatchObject({
    run: { passed: false },
    totals: { taken: 0, neighboursErrored: 1 },
  });
  await api.triggers.addCases({ ...shipping, cases: fire("parcel stolen") });
  const theft = await tested(api, { runs: 1 });
  expect(theft.neighbourCases.filter(({ taken }) => taken)).toMatchObject([{ query: "parcel stolen", fired: 1 }]);
  expect(theft.matrix.rows[1]).toEqual({ expected: "shipping", trials: 3, counts: [2, 1, 1] });

  const viewed = await tester.triggers.result(theft.run);
  expect(viewed.totals).toEqual(theft.totals);
  expect(JSON.stringify(viewed)).not.toContain("parcel");
  const own = await tested(tester, { runs: 1 });
  expect(own.neighbours).toEqual({ skills: 0, prompts: 0, notes: [expect.stringContaining("may not read 1 of")] });
});

test("a huge step runs the closest neighbours' prompts and says so, and Rehearsal only estimates", async () => {
  const { api } = await startTriggerLab(() => undefined);
  const names = [...Array.from({ length: 20 }, (_, at) => `other-${at}`), "zz-close"];
  const text = (name) => skillText(name, { description: name === "zz-close" ? "Tracks refunds." : "Waters plants." });
  await publish(api, "many", Object.fromEntries(names.map((name) => [`${name}/SKILL.md`, text(name)])));
  await apply(api, labAgent([{ ref: "many/*" }, { ref: "support/*" }], "rehearsal"));
  for (const name of names) {
    const prompts = Array.from({ length: name === "zz-close" ? 190 : 1 }, (_, at) => `${name} ${at}`);
    await api.triggers.addCases({ ref: name, cases: fire(...prompts) });
  }
  const { run, neighbours, neighbourCases } = await tested(api, { runs: 1 });
  expect(run).toMatchObject({ status: "completed", estimate: true });
  expect(neighbours).toEqual({
    ...{ skills: 20, prompts: 200 },
    notes: [expect.stringMatching(/^21 neighbours.*20 closest/), expect.stringContaining("209 prompts")],
  });
  expect(neighbourCases[0].owner).toBe("zz-close");
  expect(new Set(neighbourCases.map(({ owner }) => owner)).size).toBe(20);
  await expect(api.triggers.draftCases(target)).rejects.toThrow("Rehearsal is not a language model");
});

test("a skill that the model never chooses is refused", async () => {
  const { api } = await startTriggerLab(() => undefined);
  const cases = fire("money");
  await publish(api, "support", {
    "manual/SKILL.md": skillText("manual", { description: "By hand.\ndisable-model-invocation: true" }),
  });
  await expect(tested(api, { skill: "manual", cases })).rejects.toThrow("only /manual activates it");
  await apply(api, labAgent([{ ref, preload: true }]));
  await expect(tested(api, { cases })).rejects.toThrow('is preloaded in "desk"');
});

test("a cancelled run keeps its results, and a shutdown fails a run", async () => {
  const lab = await startTriggerLab(({ message }) => (message === "slow" ? { hang: true } : activate("refunds")));
  const { api } = lab;
  const start = () => api.triggers.run({ ...target, cases: fire("quick", "slow"), runs: 1 });
  const [first, second] = [await start(), await start()];
  await expect.poll(() => api.tests.get(first), { timeout: 20_000 }).toMatchObject({ status: "running", done: 1 });
  await api.tests.cancel(first);
  await lab.restart();
  expect(await api.triggers.result(first)).toMatchObject({
    run: { status: "cancelled", passed: null },
    cases: [{ query: "quick" }],
  });
  expect(await api.tests.get(second)).toMatchObject({ status: "failed", error: expect.stringContaining("shut down") });
});

test("a tool that writes is called only when that is allowed, and calling it first is no miss", async () => {
  const turn = [{ toolCalls: [{ name: "crm__refund", input: { orderId: "A-1", amount: 5 } }] }, activate("refunds")];
  const { api, crm } = await startHelpdesk([...turn, ...turn]);
  await apply(api, helpdeskAgent({}, { tools: { "crm.refund": "prod" } }));
  for (const allowWrites of [false, true]) {
    const { run } = await tested(api, { name: "helpdesk", cases: fire("money"), runs: 1, allowWrites });
    expect(run.passed).toBe(true);
    expect(crm.requests).toHaveLength(allowWrites ? 1 : 0);
  }
});

test("drafted cases are returned and not saved, and the model sees no neighbour that the tester may not read", async () => {
  const proposed = [
    ["money", true],
    ["new", true],
    ["new", true],
    ["more", true],
    ["", false],
    ["near", false],
  ];
  const list = JSON.stringify(proposed.map(([query, should_trigger]) => ({ query, should_trigger })));
  const replies = [{ text: `Here [you] go:\n\`\`\`json\n${list}\n\`\`\`` }, { text: "I would rather not." }];
  const lab = await startTriggerLab(() => replies.shift());
  const { api, seen } = lab;
  await api.triggers.addCases({ ref, cases: fire("money") });
  expect(await api.triggers.draftCases({ ...target, count: 1 })).toEqual({
    model: "main",
    cases: [...fire("new"), ...stay("near")],
  });
  expect((await api.triggers.cases({ ref })).items).toHaveLength(1);
  await expect((await addTester(lab)).triggers.draftCases(target)).rejects.toThrow(/JSON list.*I would rather not/);
  expect(seen().map(({ message }) => message.includes("shipping"))).toEqual([true, false]);
});
