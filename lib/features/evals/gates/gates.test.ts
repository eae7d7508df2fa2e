import { call } from "@orpc/server";
import { expect, test } from "vitest";
import { apply, publish, skillText } from "@/e2e/support/api-helpers";
import { addPerson } from "@/e2e/support/people";
import { activate, fire, labAgent, startTriggerLab, stay, untilEnded } from "@/e2e/support/trigger-scenario";
import { createKey } from "../../people/create-key";

const desk = { name: "desk" };
const refundsAt = (version, evals?) => ({
  "SKILL.md": skillText("refunds", { body: `Wording ${version}.` }),
  ...(evals && { "evals/evals.json": JSON.stringify({ evals: [{ id: 1, prompt: "Money back", checks: evals }] }) }),
});
const both = (refunds) => [{ ref: refunds }, { ref: "logistics/shipping" }];

/** The model activates refunds for "Money" for as long as `model.works`. */
async function startGates() {
  const model = { works: true };
  const lab = await startTriggerLab(({ message, round }) =>
    model.works && round === 0 && message.includes("Money") ? activate("refunds") : undefined,
  );
  const { api } = lab;
  await api.triggers.addCases({ ref: "refunds", cases: fire("Money back") });
  const run = (skill, more = {}) => untilEnded(api, api.triggers.run({ ...desk, skill, runs: 1, ...more }));
  const behave = (skill) => untilEnded(api, api.behaviour.run({ ...desk, skill, compare: false }));
  return { lab, api, model, run, behave };
}

test("a gated label moves only to content whose newest runs passed everywhere, by every path", async () => {
  const { lab, api, model, run, behave } = await startGates();
  const support = { kind: "Repository", name: "support" };
  await expect(apply(api, { ...support, requireTests: true })).rejects.toThrow("needs a protected label");
  await api.skills.promote({ ref: "refunds@1", label: "production" });
  const person = await addPerson(api, "reviewer@example.com");
  const grants = [{ to: `user:${person.email}`, role: "publisher" }];
  await apply(
    api,
    { ...support, protectedLabels: ["production"], requireTests: true, grants },
    { ...labAgent(both("refunds"), "rehearsal"), name: "dry" },
    { ...labAgent(both("refunds")), name: "secret" },
  );
  const context = { platform: lab.server.platform, caller: { userId: person.id } };
  const reviewer = lab.clientWith((await call(createKey, { name: "test" }, { context })).key);
  const promote = (version) => api.skills.promote({ ref: `refunds@${version}`, label: "production" });
  const production = async () => (await api.skills.get({ ref: "refunds@production" })).version;

  for (const preview of ["true", undefined] as const) {
    const [imported] = (await publish(api, "support", refundsAt(2), { label: "production", preview })).skills;
    expect(imported).toMatchObject({ version: 2, gatedLabel: "production" });
    expect(imported.pendingLabel).toBeUndefined();
    expect(imported.warnings.at(-1).message).toContain(
      "have not been run. See /skills/support/refunds?tab=tests&version=2",
    );
  }
  expect((await api.review.list()).own.total).toBe(0);
  expect(await api.skills.promote({ ref: "refunds@2", label: "staging" })).toEqual({ status: "moved" });

  await run("refunds@1");
  await expect(promote(2)).rejects.toThrow("Its trigger tests have not been run.");
  await run("refunds@2", { name: "dry" });
  await expect(promote(2)).rejects.toThrow("only on Rehearsal");
  await run("refunds@2", { cases: stay("Hello") });
  await expect(promote(2)).rejects.toThrow("on the cases as they are now saved");
  await run("refunds@2");
  const request = await reviewer.review.get({ id: (await promote(2)).requestId });

  model.works = false;
  await run("refunds@2", { name: "secret" });
  await expect(promote(2)).rejects.toThrow('failed in the step "answer" of "secret"');
  await expect(reviewer.review.approve(request)).rejects.toThrow("failed in an agent that you may not test.");
  expect(JSON.stringify(await reviewer.gates.ofVersion({ ref: "refunds@2" }))).not.toMatch(/secret|desk/);
  model.works = true;
  await api.triggers.addCases({ ref: "refunds", cases: stay("Good morning") });
  await run("refunds@2");
  await expect(promote(2)).rejects.toThrow('failed in the step "answer" of "secret"');
  await run("refunds@2", { name: "secret" });
  await reviewer.review.approve(request);
  expect(await production()).toBe(2);

  await publish(api, "support", refundsAt(3, { contains: "Done" }));
  await run("refunds@3");
  await expect(promote(3)).rejects.toThrow("Its behaviour tests have not been run.");
  await behave("refunds@3");
  expect(await promote(3)).toMatchObject({ status: "pending" });
  await api.triggers.addCases({ ref: "refunds", cases: stay("Hello") });
  await expect(promote(3)).rejects.toThrow("on the cases as they are now saved");

  await api.skills.rollBack({ ref: "refunds", label: "production" });
  expect(await production()).toBe(1);

  const manual = skillText("audit").replace("---\n", "---\ndisable-model-invocation: true\n");
  const [audit] = (await publish(api, "support", { "SKILL.md": manual }, { label: "production" })).skills;
  expect(audit.warnings.at(-1).message).toContain("Give it behaviour tests");

  const { id } = await api.drafts.open({ ref: "refunds" });
  await publish(api, "support", refundsAt(4));
  const shown = await api.drafts.review({ id });
  await expect(api.drafts.publish({ id, ...shown, label: "production" })).rejects.toThrow("Publish without it");
  expect((await api.skills.get({ ref: "refunds" })).version).toBe(4);
});

test("an agent that requires tests is released only with the skills and the step that passed them", async () => {
  const { lab, api, model, run, behave } = await startGates();
  const editor = await lab.serviceAccount("ci");
  const draft = (ref, more = {}) => ({ ...labAgent(both(ref)), ...more });
  const problems = async () => (await api.agents.check(desk)).problems.map(({ message }) => message);
  await apply(api, draft("refunds", { requireTests: true, grants: [{ to: "service:ci", role: "editor" }] }));
  await expect(editor.gates.setAgentPolicy({ ...desk, requireTests: false })).rejects.toMatchObject({ status: 403 });
  expect((await apply(api, draft("refunds"))).items[0].outcome).toBe("unchanged");

  // Shipping has no tests, so none are asked of it.
  expect((await api.agents.previewRelease(desk)).problems).toMatchObject([
    { code: "tests_not_passed", step: "answer", skill: "support/refunds" },
  ]);
  await expect(api.agents.release(desk)).rejects.toThrow("/skills/support/refunds?tab=tests&version=1");
  await apply(api, { ...draft("refunds"), name: "other" });
  await run("refunds", { name: "other" });
  expect(await problems()).toEqual([expect.stringContaining("have not been run.")]);
  model.works = false;
  await run("refunds");
  expect(await problems()).toEqual([expect.stringContaining("failed.")]);
  model.works = true;
  await run("refunds");
  for (const ref of ["refunds@latest", "refunds@1", "support/*"]) {
    await apply(api, draft(ref));
    expect(await problems()).toEqual([]);
  }
  await api.triggers.addCases({ ref: "shipping", cases: fire("Where is it?") });
  await api.skills.block({ ref: "shipping@1", reason: "For now" });
  await run("refunds");
  expect(await problems()).toContainEqual(expect.stringMatching(/of support\/refunds have not been run with/));
  await api.skills.unblock({ ref: "shipping@1" });
  await api.triggers.deleteCases({
    ref: "shipping",
    ids: (await api.triggers.cases({ ref: "shipping" })).items.map(({ id }) => id),
  });
  await apply(api, labAgent([{ ref: "refunds" }]));
  expect(await problems()).toEqual([expect.stringContaining("the step's present model")]);
  await apply(api, labAgent([{ ref: "refunds", preload: true }]));
  expect(await problems()).toEqual([]);
  await apply(api, draft("refunds@1"));
  await api.agents.release(desk);

  await publish(api, "support", refundsAt(2, { contains: "Done" }));
  const movePins = async () => (await api.skills.movePins({ ref: "refunds@2", agents: ["desk"] })).items[0];
  expect(await movePins()).toMatchObject({ release: null, problem: expect.stringContaining("trigger tests") });
  await run("refunds@2");
  expect(await movePins()).toMatchObject({ release: null, problem: expect.stringContaining("behaviour tests") });
  await behave("refunds@2");
  expect(await movePins()).toMatchObject({ release: 2 });

  await api.triggers.addCases({ ref: "refunds", cases: stay("Hello") });
  expect(await api.agents.rollBack(desk)).toMatchObject({ release: 1 });
});
