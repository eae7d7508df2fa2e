import { expect, test } from "vitest";
import { activates, makeSkill, makeStep, newConversation, scriptedModel } from "@/e2e/support/scripted-conversation";

test.each([
  ["country_capitals", { status: "failed", error: expect.stringContaining("same failing call") }, 5],
  ["refunds", { status: "completed" }, 9],
])("asking eight times for %s", async (name, outcome, modelCalls) => {
  const { model, requests } = await scriptedModel(Array.from({ length: 8 }, () => activates(name)));
  expect(await newConversation().send(makeStep({ model, skills: [makeSkill("refunds")] }), "Go")).toMatchObject(
    outcome,
  );
  expect(requests).toHaveLength(modelCalls);
});
