import type { FoundSkill } from "@/lib/engine/skill-format/types";
import type { Context } from "@/lib/platform/operation/context";
import { refusalOf } from "../evals/gates/label-gate";
import { unsafeLoadEvidence } from "../evals/gates/test-evidence";
import type { Target } from "../repositories/publish-target";
import { type Outcome, planVersions, versionColumns } from "../skills/publish-skills";
import { versionNumberAt } from "../skills/skill-ref";

/** What storing a batch would do, with what would become of its label if that is a protected one. */
export async function previewVersions(
  { db, actor }: Context,
  target: Target,
  batch: FoundSkill[],
  protectedLabel?: string,
): Promise<Outcome<FoundSkill>[]> {
  const repositoryId = target.id ?? "";
  const plans = await planVersions(db, repositoryId, batch);
  if (!protectedLabel) return plans;
  const gated = (await db.repository.count({ where: { id: repositoryId, requireTests: true } })) > 0;
  const skillIds = plans.flatMap(({ id }) => id ?? []);
  const evidence = gated ? await unsafeLoadEvidence(db, skillIds) : undefined;
  return plans.map((plan) => {
    if (versionNumberAt(protectedLabel, plan.labels) === plan.version) return plan;
    const { manifest } = plan.found;
    const version = { ...versionColumns(plan.found), skillId: plan.id ?? "", number: plan.version };
    const gateRefusal =
      evidence && refusalOf(evidence, actor, `${target.name}/${manifest.name}`, protectedLabel, version);
    return gateRefusal ? { ...plan, gateRefusal } : { ...plan, pendingLabel: protectedLabel };
  });
}
