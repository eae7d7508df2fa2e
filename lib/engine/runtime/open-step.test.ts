import { expect, test } from "vitest";
import { makeSkill, makeStep } from "@/e2e/support/scripted-conversation";
import { estimateTokens } from "@/lib/engine/estimate-tokens";
import { buildRequest } from "./build-request";
import { openStep } from "./open-step";
import { catalogText } from "./prompt-wording";
import { startDryTurn } from "./step-state";

async function noticesOf(steps, text) {
  const events = [];
  const turn = { ...startDryTurn([]), emit: (event) => events.push(event) };
  turn.append({ kind: "message", text });
  for (const step of steps) await openStep(turn, step, () => undefined, steps);
  return events.filter(({ type }) => type === "notice").map(({ message }) => message);
}

test("/name gets one notice, and only when no step has the skill", async () => {
  const steps = [
    makeStep({ name: "plan" }),
    makeStep({ name: "write", skills: [makeSkill("refunds")] }),
    makeStep({ name: "polish", withheld: [{ name: "billing", version: 1, reason: "A credential is missing." }] }),
  ];
  expect(await noticesOf(steps, "/refunds Hi")).toEqual([]);
  expect(await noticesOf(steps, "/other Hi")).toEqual(["/other activated nothing: no skill of that name is attached."]);
  expect(await noticesOf(steps, "/billing Hi")).toEqual([
    "/billing activated nothing: the skill is withheld. A credential is missing.",
  ]);
});

test("past the budget, the notice counts as the trace does", async () => {
  const skills = Array.from({ length: 30 }, (_, n) => makeSkill(`skill-${n}`, { description: `Handles topic${n}.` }));
  const [notice] = await noticesOf([makeStep({ skills, catalogBudget: 100 })], "/skill-1 topic7");
  const [, advertised, searchable] = /: (\d+) advertised with this message, (\d+) by search/.exec(notice);
  expect(Number(advertised) + Number(searchable)).toBe(29);
});

test("at 10,000 skills the first request is no larger than with a catalog that fills the budget", async () => {
  const description = "Refunds an order and writes to the buyer. ".repeat(30).slice(0, 1024);
  const skills = Array.from({ length: 10_000 }, (_, n) => makeSkill(`skill-${n}`, { description }));
  const firstRequest = async (step) => {
    const turn = startDryTurn([]);
    turn.append({ kind: "message", text: "Refund the order" });
    return buildRequest(await openStep(turn, step, () => undefined));
  };
  const listed = skills.slice(0, 2);
  const catalogBudget = estimateTokens(catalogText(listed));
  const atBudget = await firstRequest(makeStep({ skills: listed, catalogBudget }));
  const past = await firstRequest(makeStep({ skills, catalogBudget }));
  expect(atBudget.view.system).toContain("skill-1");
  expect(JSON.stringify(past.view.messages).match(/<skill name/g).length).toBeGreaterThan(5);
  expect(past.size).toBeLessThanOrEqual(atBudget.size);
});
