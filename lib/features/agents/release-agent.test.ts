import { expect, test } from "vitest";
import { apply, publish } from "@/e2e/support/api-helpers";
import { helpdeskAgent, refundsSkill } from "@/e2e/support/helpdesk-scenario";
import { startHelpdesk } from "@/e2e/support/test-workspace";

const helpdesk = { name: "helpdesk" };
const told = (diff) => diff.map(({ step, change, sentences }) => [step, change, ...sentences.map(({ text }) => text)]);

test("draft edits never touch a release, and restoring one keeps the draft that it replaces", async () => {
  const { api, chat, model } = await startHelpdesk();
  await api.agents.release({ ...helpdesk, message: " First " });
  const first = { ...helpdesk, number: 1 };
  async function live() {
    await chat("/refunds Hello", { draft: false });
    return [await api.agents.getRelease(first), model.requests.at(-1)];
  }
  const before = await live();
  expect(before[0].message).toBe("First");

  await publish(api, "support", refundsSkill({ body: "Refund everything." }));
  const step = {
    name: "reply",
    model: "rehearsal",
    instructions: "Be rude.",
    approvals: { "crm.lookup_order": "deny" },
  };
  await apply(api, { ...helpdeskAgent({ preload: true }, step), limits: { modelCalls: 1 } });
  expect(await live()).toEqual(before);

  const edited = (await api.agents.get(helpdesk)).draft.definition;
  await api.agents.restoreRelease(first);
  expect(await api.agents.check(helpdesk)).toMatchObject({ isLive: true });
  expect((await api.agents.keptDrafts(helpdesk)).items[0]).toMatchObject({ cause: "replaced", draft: edited });
  await expect(api.agents.restoreRelease({ ...helpdesk, number: 2 })).rejects.toThrow('"helpdesk" has no release 2.');
});

test("the preview tells each change, and only what it showed is released", async () => {
  const { api } = await startHelpdesk();
  await api.agents.release(helpdesk);
  await publish(api, "support", refundsSkill({ body: "Second." }));
  const approvals = { "crm.refund": "deny" };
  const step = { name: "reply", model: "rehearsal", instructions: "Help the customer.\nBe brief.", approvals };
  const agent = helpdeskAgent({ preload: true }, { ...step, tools: { "crm.refund": "prod" } });
  await apply(api, { ...agent, limits: { modelCalls: 5 }, steps: [...agent.steps, { name: "polish", model: "main" }] });

  const { revision, digest, diff } = await api.agents.previewRelease(helpdesk);
  expect(told(diff)).toEqual([
    [
      null,
      "changed",
      "Runs the steps reply then polish instead of answer.",
      "Limits a run to 5 model calls instead of 50 model calls.",
    ],
    [
      "reply",
      "changed",
      "Takes the place of the step answer.",
      "Runs on the model rehearsal instead of the model main.",
      "Uses the skill support/refunds at version 2 (preloaded) instead of version 1.",
      "Calls crm.refund directly through the config prod.",
      "Sets crm.refund to deny instead of its default.",
    ],
    ["polish", "added", "Runs on the model main."],
  ]);
  expect(diff[1].instructions.hunks[0].lines).toEqual([" Help the customer.", "+Be brief."]);

  await publish(api, "support", refundsSkill({ body: "Third, which nobody was shown." }));
  await expect(api.agents.release({ ...helpdesk, revision, digest })).rejects.toThrow("has changed since you looked");
  const again = await api.agents.previewRelease(helpdesk);
  await api.agents.release({ ...helpdesk, digest: again.digest, message: "Two steps" });
  expect((await api.agents.getRelease({ ...helpdesk, number: 2 })).diff).toEqual(again.diff);
  expect((await api.audit.list({})).items[0].detail).toMatchObject({
    message: "Two steps",
    changes: { "limit on model calls": { before: null, after: 5 } },
  });
});
