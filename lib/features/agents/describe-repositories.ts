import { z } from "zod";
import { faultSchema } from "./problems";
import { faultsOfCard, type ResolvedStep } from "./resolve-step";
import { repositoryIn, wholeOf } from "./whole-repository";

const SHOWN = 20;

export const repositoryCardSchema = z.object({
  ref: z.string(),
  /** `repository/*` */
  title: z.string(),
  members: z.number(),
  withheld: z.number(),
  /** Its other skills: those without the label, left out, or attached on their own. */
  others: z.number(),
  /** The first members that have a fault of their own, which no binding mends. */
  faulty: z.array(faultSchema.extend({ skillId: z.string(), skill: z.string() })),
  /** The first members that the model can activate. */
  sample: z.array(z.string()),
});

/** One card for each whole repository, with a row for each tool and source that any of its members needs. */
export function describeRepositories({ step, cards, scope }: ResolvedStep) {
  return step.skills.flatMap((whole) => {
    const repository = scope.references.repositories.get(repositoryIn(whole.ref) ?? "");
    if (!repository || cards.some(({ attachment }) => attachment === whole)) return [];
    const members = cards.filter(({ via }) => via === whole);
    const ready = members.filter((card) => faultsOfCard(card).length === 0);
    const faulty = members.flatMap(({ skill, faults }) =>
      faults.slice(0, 1).map((fault) => ({ ...fault, skillId: skill?.id ?? "", skill: skill?.name ?? "" })),
    );
    return {
      ref: whole.ref,
      title: wholeOf(repository.name),
      members: members.length,
      withheld: members.length - ready.length,
      others: repository.skillIds.length - members.length,
      faulty: faulty.slice(0, SHOWN),
      sample: ready.slice(0, SHOWN).flatMap(({ skill }) => skill?.name ?? []),
      bindings: [...new Map(members.flatMap(({ bindings }) => bindings).map((each) => [each.tool, each])).values()],
      sources: [...new Map(members.flatMap(({ sources }) => sources).map((each) => [each.name, each])).values()],
    };
  });
}
