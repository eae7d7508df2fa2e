import type { Reader } from "@/lib/platform/db/database";
import { inBatches } from "@/lib/platform/db/in-batches";
import { hashTriggerCases, PARTIAL_CASES } from "../cases-hash";

const PAGE = 400;

export type GatedKind = "trigger" | "behaviour";
export type Evidence = Awaited<ReturnType<typeof unsafeLoadEvidence>>;
export type FinishedRun = Awaited<ReturnType<typeof loadRuns>>[number];

/** What gates judge by: the saved cases of these skills, and their runs in one agent or in all. */
export async function unsafeLoadEvidence(db: Reader, skills: string[], agentId?: string) {
  const cases = new Map<string, { skillId: string; query: string; shouldTrigger: boolean }[]>();
  const runs = new Map<string, FinishedRun[]>();
  for (const page of inBatches([...new Set(skills)], PAGE)) {
    const select = { skillId: true, query: true, shouldTrigger: true };
    for (const row of await db.triggerCase.findMany({ where: { skillId: { in: page } }, select })) append(cases, row);
    for (const row of await loadRuns(db, page, agentId)) append(runs, row);
  }
  return {
    hasCases: (skillId: string) => cases.has(skillId),
    /** Newest first. `counted` leaves out estimates, and trigger runs on other cases than the saved ones. */
    runsOf({ skillId, digest }: { skillId: string; digest: string }, kind: GatedKind) {
      const all = (runs.get(skillId) ?? []).filter((run) => run.kind === kind && run.digest === digest);
      const real = all.filter(({ estimate }) => !estimate);
      const saved = hashTriggerCases(cases.get(skillId) ?? []);
      const counted = real.filter(({ casesHash }) => kind !== "trigger" || casesHash === saved);
      const whyNone =
        real.length > 0
          ? "have not been run on the cases as they are now saved, with the prompts of all neighbours"
          : all.length > 0
            ? "have been run only on Rehearsal, whose estimates pass no gate"
            : "have not been run";
      return {
        counted,
        whyNone,
        outdated: real.filter((run) => run.casesHash !== PARTIAL_CASES && !counted.includes(run)),
      };
    },
  };
}

function loadRuns(db: Reader, skillIds: string[], agentId?: string) {
  return db.testRun.findMany({
    // A run with nothing to do proves nothing.
    where: { skillId: { in: skillIds }, agentId, status: "completed", total: { gt: 0 } },
    omit: { options: true, summary: true },
    include: { agent: { select: { name: true } } },
    orderBy: { createdAt: "desc" },
  });
}

function append<Row extends { skillId: string }>(bySkill: Map<string, Row[]>, row: Row): void {
  const rows = bySkill.get(row.skillId);
  if (rows) rows.push(row);
  else bySkill.set(row.skillId, [row]);
}
