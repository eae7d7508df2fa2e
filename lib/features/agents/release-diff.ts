import { z } from "zod";
import { diffLines, newBudget } from "@/lib/engine/skill-diff/diff-lines";
import { skillDiffSchema } from "@/lib/engine/skill-diff/skill-diff-schema";
import type { AgentDefinition } from "./agent-definition";
import { changeSentence } from "./change-sentence";
import { type ChangedFact, changedFacts, type Fact, factsOf } from "./definition-facts";
import type { VisibleNames } from "./visible-names";

const changeSchema = z.enum(["added", "removed", "changed"]);

export const releaseDiffSchema = z.array(
  z.object({
    step: z.string().nullable().describe("Null for what belongs to the whole agent"),
    change: changeSchema,
    sentences: z.array(z.object({ change: changeSchema, text: z.string() })),
    instructions: skillDiffSchema.shape.files.element.pick({ hunks: true, note: true }).nullable(),
  }),
);

export type ReleaseDiff = z.infer<typeof releaseDiffSchema>;

const changeOf = (was: unknown, is: unknown) => (!was ? "added" : is ? "changed" : "removed");

/** What differs, for a person. With nothing before it, all that a definition holds. It has no skill's text. */
export function diffDefinitions(names: VisibleNames, before: AgentDefinition | null, after: AgentDefinition) {
  const [earlier = [], later = []] = [before, after].map((definition) => definition?.steps.map(({ name }) => name));
  const successors = successorsOf(earlier, later);
  const followed = Array.from(before ? factsOf(before) : [], (fact) => ({
    ...fact,
    step: successors.get(fact.step) ?? fact.step,
  }));
  const changed = changedFacts(followed, factsOf(after));
  const kept = earlier.map((name) => successors.get(name) ?? name);
  const budget = newBudget();

  return [undefined, ...new Set([...later, ...kept])].flatMap((step): ReleaseDiff => {
    const own = changed.filter(({ fact }) => fact.step === step);
    const change = step ? changeOf(kept.includes(step), later.includes(step)) : changeOf(before, after);
    const sentences = own.flatMap((each) => {
      const text = changeSentence(each, names, change !== "changed");
      return text ? ({ change: changeOf(each.was, each.is), text } as const) : [];
    });
    const [predecessor] = [...successors].find(([, name]) => name === step) ?? [];
    if (predecessor) sentences.unshift({ change: "changed", text: `Takes the place of the step ${predecessor}.` });
    const texts = instructionsIn(own);
    if (sentences.length === 0 && !texts) return [];
    return [
      {
        step: step ?? null,
        change,
        sentences,
        instructions: texts && diffLines(texts.before, texts.after, budget),
      },
    ];
  });
}

/** A step that is gone is compared with a new one in its position, so that a rename does not read as a rewrite. */
function successorsOf(earlier: string[], later: string[]): Map<string | undefined, string> {
  return new Map(
    earlier.flatMap((name, index) => {
      const next = later[index];
      return next && !later.includes(name) && !earlier.includes(next) ? [[name, next]] : [];
    }),
  );
}

function instructionsIn(changed: ChangedFact[]) {
  const found = changed.find(({ fact }) => fact.kind === "instructions");
  // With a final line break, adding a line does not mark the one before it as changed.
  const textOf = (fact?: Fact) => (fact?.kind === "instructions" ? `${fact.text}\n` : null);
  return found ? { before: textOf(found.was), after: textOf(found.is) } : null;
}
