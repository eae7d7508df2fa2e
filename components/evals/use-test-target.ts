import { skipToken, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { skillIdOf } from "@/components/agents/draft-edits";
import { api } from "@/components/shell/api";
import type { Skill } from "@/components/skills/skill-address";

export type TestPlace = { agent: string; step: string };

/** The agent and step to test in. Until the person chooses, they are `initial`, or else ones that have the skill. */
export function useTestTarget(skill: Skill, initial?: TestPlace) {
  const [chosen, choose] = useState<Partial<TestPlace>>(initial ?? {});
  const agents = useQuery(api.agents.list.queryOptions());
  const users = new Set(skill.usedBy.map(({ agent }) => agent));
  const testable = agents.data?.items.flatMap(({ name, permissions }) => (permissions.includes("test") ? name : []));
  const using = testable?.filter((name) => users.has(name)) ?? [];
  const others = testable?.filter((name) => !users.has(name)) ?? [];
  const agent = testable?.find((name) => name === chosen.agent) ?? using[0] ?? others[0];

  const detail = useQuery(api.agents.get.queryOptions({ input: agent ? { name: agent } : skipToken }));
  const steps = detail.data?.draft?.definition.steps ?? [];
  const step =
    steps.find(({ name }) => name === chosen.step) ??
    steps.find(({ skills }) => skills.some((attachment) => skillIdOf(attachment) === skill.id)) ??
    steps.at(-1);
  const model = useQuery(api.models.list.queryOptions()).data?.items.find(({ name }) => name === step?.model);
  const estimate = model?.provider === "rehearsal";
  return { agents, using, others, agent, steps, step, estimate, error: detail.error, choose };
}
