import { DEFAULT_LIMITS } from "@/lib/engine/runtime/run-limits";
import { LATEST, parseSkillRef } from "../skills/skill-ref";
import { DEFAULT_CATALOG_BUDGET } from "./agent-definition";
import { type ChangedFact, type Fact, LIMIT_UNITS } from "./definition-facts";
import type { VisibleNames } from "./visible-names";

/** A sentence's start and its end. `usual` is the end that holds while nothing is set. */
type Phrase = { start: string; end: string; usual?: string };

const count = (number: unknown, unit: string) =>
  `${Number(number).toLocaleString("en-US")} ${unit}${number === 1 ? "" : "s"}`;

function phraseOf(fact: Fact, names: VisibleNames): Phrase | null {
  const { value, skillId } = fact;
  const title = skillId && names.titleOf(skillId);
  const skill = title ? `the skill ${title}` : "a deleted skill";
  const part = (kind: string) => (names.hidesValue(fact) ? `a ${kind} that you cannot see` : `the ${kind} ${value}`);
  switch (fact.kind) {
    case "description":
      return { start: "has the description", end: `“${value}”` };
    case "suggested prompts":
      return { start: "suggests", end: `“${fact.text.replaceAll("\n", "”, “")}”` };
    case "limit": {
      const unit = LIMIT_UNITS[fact.limit];
      return { start: "limits a run to", end: count(value, unit), usual: count(DEFAULT_LIMITS[fact.limit], unit) };
    }
    case "steps":
      return {
        start: String(value).includes(",") ? "runs the steps" : "runs the step",
        end: String(value).replaceAll(", ", " then "),
      };
    case "model":
      return { start: "runs on", end: part("model") };
    case "catalog budget":
      return { start: "has a catalog budget of", end: count(value, "token") };
    case "approval":
      return { start: `sets ${fact.tool} to`, end: String(value), usual: "its default" };
    case "binding":
      if (names.hidesSkill(fact)) return null;
      return {
        start: `calls ${fact.tool} ${skillId ? `for ${skill}` : "directly"} through`,
        end: fact.config ? part("config") : "no config",
      };
    case "knowledge":
      if (names.hidesSkill(fact)) return null;
      return {
        start: `searches ${fact.name} for ${skill} in`,
        end: fact.source ? part("knowledge source") : "no knowledge source",
      };
    case "skill": {
      const { at } = parseSkillRef(fact.attachment.ref);
      const version = typeof at === "number" ? `version ${at}` : `the label ${at ?? LATEST}`;
      if (names.hidesSkill(fact)) return { start: "uses", end: "a skill that you cannot see" };
      return { start: `uses ${skill} at`, end: fact.attachment.preload ? `${version} (preloaded)` : version };
    }
    // A release holds the members themselves.
    case "left out":
    case "instructions":
      return null;
  }
}

/**
 * `whole` is for a step or agent that is new or gone. Null for what is not told as a sentence: instructions, the bindings of a
 * hidden skill, and a new step's default budget.
 */
export function changeSentence({ fact, was, is }: ChangedFact, names: VisibleNames, whole: boolean): string | null {
  if (fact.kind === "catalog budget" && !was && fact.value === DEFAULT_CATALOG_BUDGET) return null;
  const phrase = phraseOf(fact, names);
  if (!phrase) return null;
  const usual = whole ? undefined : phrase.usual;
  const before = was ? phraseOf(was, names)?.end : usual;
  const after = is ? phrase.end : usual;
  if (!after) return `No longer ${phrase.start} ${before}.`;
  const start = phrase.start.replace(/^./, (first) => first.toUpperCase());
  if (before === after) return `${start} ${after}, which has changed.`;
  return before ? `${start} ${after} instead of ${before}.` : `${start} ${after}.`;
}
