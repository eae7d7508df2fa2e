import { describeFound } from "@/lib/engine/skill-format/describe-found";
import type { FoundSkill, SkillScan } from "@/lib/engine/skill-format/types";
import { type Change, change } from "@/lib/platform/operation/change";
import type { Context } from "@/lib/platform/operation/context";
import { protectedLabelsOf } from "../repositories/policy";
import { ensureRepository, type Target } from "../repositories/publish-target";
import { inBatches, type Outcome, readNewFiles, storeVersions } from "../skills/publish-skills";
import { findWithheld } from "./find-withheld";
import type { ImportResult, Publication } from "./import-schemas";
import { previewVersions } from "./preview-versions";
import type { Report } from "./with-progress";

export interface PublishOptions extends Publication {
  preview?: boolean;
  signal?: AbortSignal;
  report?: Report;
  /** Runs first in the transaction that stores each batch, and may refuse it. */
  beforeStoring?(change: Change, batch: FoundSkill[]): Promise<void>;
  /** Runs in the transaction that stores each batch, with the skills that it accepted. */
  onStored?(change: Change, repositoryId: string, accepted: Outcome<FoundSkill>[]): Promise<void>;
}

/** Publishes what a scan found, or says what that would do. */
export async function publishScan(
  context: Context,
  target: Target,
  scan: Omit<SkillScan, "close">,
  { preview, signal, report, beforeStoring, onStored, label, message }: PublishOptions,
): Promise<ImportResult> {
  const waits = (await protectedLabelsOf(context.db, target.id)).find((name) => name === label);
  const withheldIn = await findWithheld(context, target.id, scan.skills, waits ? undefined : label);
  const outcomes: Outcome<FoundSkill>[] = [];
  let { id } = target;
  for (const batch of inBatches(scan.skills)) {
    signal?.throwIfAborted();
    if (preview) {
      outcomes.push(...(await previewVersions(context, target, batch, waits)));
      continue;
    }
    id ??= await ensureRepository(context, target);
    const repository = { id, name: target.name };
    const blobs = await readNewFiles(context.db, batch);
    const stored = await change(context, async (change) => {
      await beforeStoring?.(change, batch);
      const publication = { actor: context.actor, repository, batch, blobs, label, message };
      const stored = await storeVersions(change, { ...publication, skipGatedLabel: true });
      await onStored?.(change, repository.id, stored.filter(isAccepted));
      return stored;
    });
    outcomes.push(...stored);
    report?.("publishing", outcomes.length, scan.skills.length);
  }
  const skills = outcomes.filter(isAccepted).map(({ found, id, version, unchanged, pendingLabel, gateRefusal }) => {
    const skill = { ...describeFound(found), id, version, unchanged, pendingLabel, withheldIn: withheldIn(found) };
    if (!gateRefusal) return skill;
    return { ...skill, gatedLabel: label, warnings: [...skill.warnings, { path: skill.path, message: gateRefusal }] };
  });
  return { type: "result", skills, skipped: scan.skipped, errors: [...scan.refused, ...outcomes.flatMap(refusalsOf)] };
}

const isAccepted = ({ refusal }: Outcome<FoundSkill>) => !refusal;

export function refusalsOf({ found, refusal: message }: Outcome<FoundSkill>) {
  return message ? [found.path, ...found.copies, ...found.innerManifests].map((path) => ({ path, message })) : [];
}
