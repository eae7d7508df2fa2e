import { hashText } from "@/lib/engine/runtime/hash-text";
import { READ_SKILL_RESOURCE } from "@/lib/engine/runtime/skill-tool-names";
import type { Transaction } from "@/lib/platform/db/database";
import { insertRows } from "@/lib/platform/db/insert-rows";
import type { RunPlan } from "../agents/plan-run";
import type { LoggedEvent } from "../conversations/logged-event";
import { DRAFT_VERSION } from "../skills/skill-ref";

interface Sighting {
  step: string;
  skill: string;
  version: number | null;
}

/** Derives usage from a run's events. A run that waited ends twice, so storing it again adds only what is new. */
export async function recordUsage(
  tx: Transaction,
  runId: string,
  attached: RunPlan["attached"],
  events: LoggedEvent[],
) {
  const identify = ({ step, skill, version }: Sighting) => {
    const skillId = attached.get(step)?.get(skill)?.skill?.id;
    return skillId && version !== null && version !== DRAFT_VERSION ? [{ skillId, version }] : [];
  };
  const states = events.flatMap((event) =>
    event.type === "step.started" ? event.skills.map((state) => ({ ...state, step: event.step })) : [],
  );
  const activated = events.filter((event) => event.type === "skill.activated");
  const active = [...states.filter(({ state }) => state === "active"), ...activated];
  const errored = active.filter((sighting) => metError(sighting, attached, events));
  const outcomes = Object.entries({ active, activated, errored }).flatMap(([outcome, sightings]) =>
    sightings.flatMap(identify).map((version) => ({ ...version, runId, outcome })),
  );
  await insertRows(tx, "Activation", outcomes, { skipDuplicates: true });

  const offered = states.flatMap((sighting) =>
    sighting.state === "advertised" || sighting.state === "withheld"
      ? identify(sighting).map((version) => ({ ...version, withheld: sighting.state === "withheld" }))
      : [],
  );
  if (offered.length === 0) return;
  const offerHash = hashText(JSON.stringify(offered));
  if (!(await tx.offer.findUnique({ where: { hash: offerHash } }))) {
    await insertRows(tx, "Offer", [{ hash: offerHash }], { skipDuplicates: true });
    await insertRows(
      tx,
      "OfferedSkill",
      offered.map((row) => ({ ...row, offerHash })),
      { skipDuplicates: true },
    );
  }
  await tx.run.updateMany({ where: { id: runId }, data: { offerHash } });
}

/** One of its tools or files gave an error, or the run failed. A person's Deny or Stop is no error of the skill's. */
function metError({ step, skill }: Sighting, attached: RunPlan["attached"], events: LoggedEvent[]): boolean {
  const end = events.at(-1);
  if (end?.type === "run.finished" && end.status === "failed") return true;
  const tools = new Set(
    attached
      .get(step)
      ?.get(skill)
      ?.bindings.map(({ tool }) => tool),
  );
  const ownCalls = new Set<string>();
  for (const [index, event] of events.entries()) {
    if (event.type === "tool.called" && event.step === step) {
      const readsOwnFile = event.name === READ_SKILL_RESOURCE && Object(event.input).skill === skill;
      if (readsOwnFile || tools.has(event.name)) ownCalls.add(event.callId);
    }
    if (event.type === "approval.answered" && !event.approve) ownCalls.delete(event.callId);
    if (event.type !== "tool.result" || !event.isError || !ownCalls.has(event.callId)) continue;
    const stopped = end?.type === "run.finished" && end.status === "stopped";
    if (!stopped || events.slice(index).some(({ type }) => type === "model.requested")) return true;
  }
  return false;
}
