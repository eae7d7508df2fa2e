import type { Reader } from "@/lib/platform/db/database";
import type { AgentRow } from "@/lib/platform/db/rows";
import type { Problem } from "../../agents/problems";
import type { ResolvedAgent } from "../../agents/resolve-agent";
import type { Card } from "../../agents/resolve-step";
import { hasBehaviourTests } from "../behaviour/has-behaviour-tests";
import { settingOf } from "../test-target";
import { type Evidence, type GatedKind, unsafeLoadEvidence } from "./test-evidence";
import { testsPath } from "./tests-path";

/**
 * What an agent that requires tests holds against a new release. These are no faults of a card, so they withhold
 * nothing, and they are never cached, since the end of a test run raises no revision.
 */
export async function releaseGateProblems(db: Reader, agent: AgentRow, { steps }: ResolvedAgent): Promise<Problem[]> {
  if (!agent.requireTests) return [];
  const skillIds = steps.flatMap(({ cards }) => cards.flatMap(({ version }) => version?.skillId ?? []));
  const evidence = await unsafeLoadEvidence(db, skillIds, agent.id);
  return steps.flatMap((resolved) => {
    const place = { step: resolved.step.name, setting: settingOf(resolved) };
    return resolved.cards.flatMap((card) => problemsOfCard(evidence, place, card));
  });
}

type Place = { step: string; setting: string };

function problemsOfCard(evidence: Evidence, { step, setting }: Place, { attachment, title, version }: Card): Problem[] {
  if (!version) return [];
  const kinds: GatedKind[] = [];
  // A skill that the model never chooses has no trigger to test.
  const tested =
    evidence.hasCases(version.skillId) ||
    evidence.runsOf(version, "trigger").counted.some((run) => run.setting === setting);
  if (tested && version.modelInvocable && !attachment.preload) kinds.push("trigger");
  if (hasBehaviourTests(version)) kinds.push("behaviour");
  return kinds.flatMap((kind) => {
    const { counted, whyNone } = evidence.runsOf(version, kind);
    const newest =
      kind === "trigger"
        ? counted.find((run) => run.setting === setting)
        : (counted.find((run) => run.step === step) ?? counted[0]);
    if (newest?.passed) return [];
    const stale = "have not been run with the step's present model, instructions and skills";
    const cause = newest ? "failed" : counted.length > 0 ? stale : whyNone;
    const message = `In this agent, the ${kind} tests of version ${version.number} of ${title} ${cause}.`;
    return { code: "tests_not_passed", step, skill: title, message, link: testsPath(title, version.number) };
  });
}
