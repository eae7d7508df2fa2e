import type { AgentRow } from "@/lib/platform/db/rows";
import type { Context } from "@/lib/platform/operation/context";
import { knowledgeTarget } from "../knowledge/knowledge-target";
import { type AgentDefinition, parseDefinition } from "./agent-definition";
import { type Fact, factsOf } from "./definition-facts";
import { configName, unsafeLoadNamedParts } from "./load-named-parts";

export type VisibleNames = Awaited<ReturnType<typeof visibleNames>>;

const valueKey = ({ model, config, source }: Fact) =>
  config ? configName(config) : source ? knowledgeTarget(source) : model;

/** Which parts of an agent's releases may be named to a viewer: those that they have a role on, or see in the draft. */
export async function visibleNames(
  { db, actor }: Pick<Context, "db" | "actor">,
  agent: AgentRow,
  definitions: AgentDefinition[],
) {
  const facts = definitions.flatMap((definition) => [...factsOf(definition)]);
  const { titleOf, guardsOf } = await unsafeLoadNamedParts(db, facts);
  const drafted = [...factsOf(parseDefinition(agent.draft))];
  const draftedSkills = new Set(drafted.map(({ skillId }) => skillId));
  const draftedValues = new Set(drafted.map(valueKey));
  const isClosed = (guard?: string) => guard !== undefined && !actor.isAdmin && !actor.roles.has(guard);

  const hidesSkill = (fact: Fact) => isClosed(guardsOf(fact).skill) && !draftedSkills.has(fact.skillId);
  /** A model, a config or a knowledge source. */
  const hidesValue = (fact: Fact) => isClosed(guardsOf(fact).value) && !draftedValues.has(valueKey(fact));
  return {
    titleOf,
    hidesSkill,
    hidesValue,
    stepsWithHiddenParts: (definition: AgentDefinition) =>
      new Set(
        [...factsOf(definition)].flatMap((fact) => (hidesSkill(fact) || hidesValue(fact) ? (fact.step ?? []) : [])),
      ),
  };
}
