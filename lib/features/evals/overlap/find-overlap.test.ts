import { expect, test } from "vitest";
import { apply, publish, skillText } from "@/e2e/support/api-helpers";
import { startWorkspace } from "@/e2e/support/test-workspace";

const REFUNDS = "Issues refunds for orders. Use when a customer wants their money back.";
const RETURNS = "Handles returns and refunds for orders. Use when a customer wants to send goods back for money.";
const skill = (name, description) => ({ [`${name}/SKILL.md`]: skillText(name, { description }) });
const namesIn = (found) => [found.competitors, found.takenPrompts].map((list) => list.map(({ skill }) => skill.name));

test("overlap names the readable rivals and their prompts, in the catalog and within a step", async () => {
  const { api, serviceAccount } = await startWorkspace();
  const builder = await serviceAccount("builder");
  await publish(api, "finance", skill("refunds", REFUNDS));
  await publish(api, "support", {
    ...skill("returns", RETURNS),
    ...skill("shipping", "Tracks parcels."),
    ...skill("taxes", undefined),
  });
  const cases = (...queries) => queries.map((query) => ({ query, shouldTrigger: true }));
  await api.triggers.addCases({ ref: "refunds", cases: cases("Can I return these goods?", "Issue a refund") });
  const agent = (...skills) => ({
    kind: "Agent",
    name: "desk",
    steps: [{ name: "answer", model: "rehearsal", skills }],
    grants: [{ to: "service:builder", role: "tester" }],
  });
  const grants = [{ to: "service:builder", role: "builder" }];
  await apply(api, { kind: "Repository", name: "support", grants }, agent({ ref: "shipping" }));

  const returns = { id: (await api.skills.get({ ref: "returns" })).id, name: "returns", description: RETURNS };
  expect(await api.overlap.inCatalog(returns)).toEqual({
    competitors: [{ skill: { repository: "finance", name: "refunds" }, words: expect.arrayContaining(["money"]) }],
    takenPrompts: [{ skill: { repository: "finance", name: "refunds" }, query: "Can I return these goods?" }],
    totals: { competitors: 1, takenPrompts: 1 },
  });
  expect(namesIn(await builder.overlap.inCatalog(returns))).toEqual([[], []]);
  for (const description of ["Handles leave. Use for leave.", ""])
    expect(namesIn(await api.overlap.inCatalog({ name: "leave", description }))).toEqual([[], []]);

  const inStep = async (client) =>
    namesIn(await client.overlap.inStep({ name: "desk", step: "answer", skill: "returns" }));
  expect(await inStep(api)).toEqual([[], []]);
  await apply(api, agent({ ref: "refunds", preload: true }));
  expect(await inStep(api)).toEqual([[], []]);
  await apply(api, agent({ ref: "refunds@1" }, { ref: "returns" }));
  expect(await inStep(builder)).toEqual([[], []]);

  // The catalog goes by the latest version, and the step by the attached one.
  await publish(api, "finance", skill("refunds", "Reverses card payments."));
  expect(namesIn(await api.overlap.inCatalog(returns))).toEqual([[], ["refunds"]]);
  expect(await inStep(api)).toEqual([["refunds"], ["refunds"]]);
});
