import type { RunLimits } from "@/lib/engine/runtime/run-limits";
import { hashToken } from "@/lib/platform/secrets";
import { splitToolName } from "../integrations/tool-name";
import { LATEST, parseSkillRef } from "../skills/skill-ref";
import { type AgentDefinition, type Attachment, sourcesOf } from "./agent-definition";

type Subject =
  | { kind: "description" | "steps" | "model" | "catalog budget" | "left out" }
  | { kind: "suggested prompts" | "instructions"; text: string }
  | { kind: "limit"; limit: keyof RunLimits }
  | { kind: "approval" | "binding"; tool: string }
  | { kind: "knowledge"; name: string }
  | { kind: "skill"; skillId: string; attachment: Attachment };

/** One setting of an agent, with the things that it names. */
export type Fact = Subject & {
  step?: string;
  skillId?: string;
  setting?: string;
  value: string | number;
  model?: string;
  source?: string;
  config?: { integration: { name: string }; name: string };
};

/** `fact` is the newer side, or the only one. */
export type ChangedFact = { fact: Fact; was?: Fact; is?: Fact };

export const LIMIT_UNITS = { modelCalls: "model call", seconds: "second", tokens: "token" } as const;

/** Tells that a text changed, and holds none of it. */
const outline = (text: string) => `${text.length} characters, digest ${hashToken(text).slice(0, 8)}`;

const named = <Kind extends string>(kind: Kind) => ({ kind, setting: kind });

function bindingFacts(place: Pick<Fact, "step" | "skillId">, bindings: Record<string, string | null>): Fact[] {
  return Object.entries(bindings).map(([tool, name]) => ({
    ...place,
    kind: "binding",
    tool,
    setting: `tool ${tool}`,
    value: name ?? "not bound",
    config: name ? { integration: { name: splitToolName(tool).integration }, name } : undefined,
  }));
}

export function* factsOf({ description, suggestedPrompts, limits, steps }: AgentDefinition): Generator<Fact> {
  if (description) yield { ...named("description"), value: description };
  const prompts = suggestedPrompts.join("\n");
  if (suggestedPrompts.length > 0) yield { ...named("suggested prompts"), text: prompts, value: outline(prompts) };
  for (const limit of ["modelCalls", "seconds", "tokens"] as const) {
    const value = limits?.[limit];
    if (value) yield { kind: "limit", limit, setting: `limit on ${LIMIT_UNITS[limit]}s`, value };
  }
  yield { ...named("steps"), value: steps.map(({ name }) => name).join(", ") };
  for (const { name: step, model, instructions: text, catalogBudget, tools, approvals, skills } of steps) {
    yield { step, ...named("model"), value: model, model };
    if (text) yield { step, ...named("instructions"), text, value: outline(text) };
    yield { step, ...named("catalog budget"), value: catalogBudget };
    yield* bindingFacts({ step }, tools);
    for (const attachment of skills) {
      const { skill: skillId, at } = parseSkillRef(attachment.ref);
      const version = typeof at === "number" ? `version ${at}` : `follows ${at ?? LATEST}`;
      yield { step, kind: "skill", skillId, attachment, value: attachment.preload ? `${version}, preloaded` : version };
      for (const left of attachment.except ?? [])
        yield { step, skillId: left, ...named("left out"), value: "left out" };
      yield* bindingFacts({ step, skillId }, attachment.bindings);
      for (const [name, source] of sourcesOf(attachment)) {
        const bound = { value: source ?? "not bound", source: source ?? undefined };
        yield { step, skillId, kind: "knowledge", name, setting: `knowledge ${name}`, ...bound };
      }
    }
    for (const [tool, value] of Object.entries(approvals)) {
      yield { step, kind: "approval", tool, setting: `approval of ${tool}`, value };
    }
  }
}

export function changedFacts(earlier: Iterable<Fact>, later: Iterable<Fact>): ChangedFact[] {
  const byPlace = (facts: Iterable<Fact>) =>
    new Map(Array.from(facts, (fact) => [`${fact.step} ${fact.skillId} ${fact.setting}`, fact]));
  const [before, after] = [byPlace(earlier), byPlace(later)];
  return [...new Map([...before, ...after])]
    .map(([place, fact]) => ({ fact, was: before.get(place), is: after.get(place) }))
    .filter(({ was, is }) => was?.value !== is?.value);
}
