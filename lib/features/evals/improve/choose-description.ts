import { z } from "zod";

const tallySchema = z.object({ passed: z.number(), total: z.number() });

export const candidateSchema = z.object({
  description: z.string(),
  current: z.boolean(),
  training: tallySchema,
  heldOut: tallySchema,
  taken: z.number().describe("The neighbours' prompts that it took"),
  error: z.string().nullable().describe("A trial ended in this error, so its scores cannot be compared"),
});
export type Candidate = z.infer<typeof candidateSchema>;

export const choiceSchema = z.object({
  best: z.string().nullable().describe("The rewrite that did best on the held-out cases"),
  offered: z.boolean().describe("It beats the current description, and takes no more of the neighbours' prompts"),
  reason: z.string(),
});
export type Choice = z.infer<typeof choiceSchema>;

export function chooseDescription(current: Candidate, rewrites: Candidate[]): Choice {
  const ranked = rewrites
    .filter(({ error }) => error === null)
    .sort((a, b) => b.heldOut.passed - a.heldOut.passed || a.taken - b.taken || b.training.passed - a.training.passed);
  const beats = ({ heldOut }: Candidate) => heldOut.passed > current.heldOut.passed;
  const winner = ranked.find((each) => beats(each) && each.taken <= current.taken);
  const best = winner ?? ranked[0];
  if (!best) throw new Error(`No rewrite could be scored. ${rewrites[0]?.error}`);
  const scores = `The best rewrite passes ${best.heldOut.passed} of ${best.heldOut.total} held-out cases, and the current description ${current.heldOut.passed}.`;
  const objection = beats(best)
    ? `But it takes more of the neighbours' prompts: ${best.taken} against ${current.taken}.`
    : "That is no improvement.";
  return { best: best.description, offered: !!winner, reason: winner ? scores : `${scores} ${objection}` };
}
