import { expect, test } from "vitest";
import { activate, fire, startTriggerLab, stay, untilEnded } from "@/e2e/support/trigger-scenario";
import { splitCases } from "@/lib/engine/evals/triggers/split-cases";

const ref = "support/refunds";
const cases = [...fire("money 1", "money 2", "money 3", "money 4", "money 5"), ...stay("hello 1", "hello 2")];
const { training, heldOut } = splitCases(cases);

/** Which messages each description makes the model choose the skill for. */
const FIRES = {
  "Learns by heart.": (message) => training.some((each) => each.query === message && each.shouldTrigger),
  "Takes parcels too.": (message) => /money|parcel/.test(message),
  "Gives money back.": (message) => /money/.test(message),
};

test("the best rewrite on held-out cases is offered, unless it is no better or takes a neighbour's prompt", async () => {
  let rewrites: unknown[] = [];
  let down = false;
  const { api, seen } = await startTriggerLab(({ system, message }) => {
    if (down) return { status: 401, error: "Bad key" };
    if (system.includes("You rewrite")) return { text: JSON.stringify(rewrites) };
    if (Object.entries(FIRES).some(([text, fires]) => system.includes(text) && fires(message)))
      return activate("refunds");
  });
  const improve = async (...proposed) => {
    rewrites = proposed;
    return api.improve.result(await untilEnded(api, api.improve.start({ name: "desk", skill: ref, runs: 1 })));
  };
  await api.triggers.addCases({ ref, cases: cases.slice(0, -1) });
  await expect(improve()).rejects.toThrow(/at least 2 should-fire and 2 should-not-fire.*has 5 and 1/);
  await api.triggers.addCases({ ref, cases });
  await api.triggers.addCases({ ref: "shipping", cases: fire("parcel") });

  const { run, candidates, choice } = await improve("x".repeat(1025), 7, ...Object.keys(FIRES));
  expect(run).toMatchObject({ status: "completed", passed: true, done: 32, total: 32 });
  expect(candidates.map((each) => [each.current, each.training.passed, each.heldOut.passed, each.taken])).toEqual([
    [true, 1, 1, 0],
    [false, 4, 1, 0],
    [false, 4, 3, 1],
    [false, 4, 3, 0],
  ]);
  expect(choice).toMatchObject({ best: "Gives money back.", offered: true });
  const { message } = seen().find(({ system }) => system.includes("You rewrite"));
  expect(cases.filter(({ query }) => message.includes(query))).toEqual(
    cases.filter((each) => each.shouldTrigger && !heldOut.includes(each)),
  );
  expect((await api.skills.get({ ref })).version).toBe(1);

  expect((await improve("Takes parcels too.")).choice).toMatchObject({
    offered: false,
    reason: expect.stringContaining("1 against 0"),
  });
  expect((await improve("Learns by heart.")).choice).toMatchObject({
    offered: false,
    reason: expect.stringContaining("no improvement"),
  });
  expect((await improve("")).run).toMatchObject({
    status: "failed",
    error: expect.stringContaining("no new description"),
  });
  down = true;
  expect(await improve("Gives money back.")).toMatchObject({
    run: { error: expect.stringContaining("Bad key") },
    choice: null,
  });
});
