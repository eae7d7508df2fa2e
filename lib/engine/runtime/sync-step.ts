import { activateSkill, loadSkill } from "./activate-skill";
import { readCatalog } from "./prompt-markup";
import { catalogChangeText } from "./prompt-wording";
import { activations, entriesOf } from "./read-transcript";
import { newStepState, notify, type StepState, type Turn } from "./step-state";
import type { SkillVersion } from "./transcript";
import type { RuntimeSkill, RuntimeStep } from "./types";

/** Brings the conversation in line with the step as it is now: withdrawals, the system prompt, then preloads. */
export async function syncStep(turn: Turn, step: RuntimeStep): Promise<StepState> {
  const state = newStepState(turn, step);
  let withdrew = false;
  const rerunAt = turn.transcript.findLastIndex(({ kind }) => kind === "rerun");
  // Only until the step has run in the copy. From then on it is a conversation like any other.
  const rerunning = rerunAt >= 0 && entriesOf(turn.transcript.slice(rerunAt), "request", step.name).length === 0;
  const successors: RuntimeSkill[] = [];
  for (const { skill } of activations(turn.transcript, step.name)) {
    const attached = state.compiled.byId.get(skill.id);
    const replaced = rerunning && attached && attached.version !== skill.version;
    if (replaced && !attached.preload) successors.push(attached);
    const kept = replaced
      ? { withdrawn: `This rerun uses version ${attached.version}.` }
      : await keptVersion(state, skill);
    if ("withdrawn" in kept) {
      withdraw(turn, step.name, skill, kept.withdrawn);
      withdrew = true;
    } else state.active.set(skill.id, kept);
  }
  for (const loaded of await Promise.all(successors.map(loadSkill))) activateSkill(state, loaded, "rerun", "message");
  const place = syncSystemPrompt(state) || withdrew ? "system" : "message";
  const preloads = state.compiled.preloaded.filter((skill) => !state.active.has(skill.id));
  for (const loaded of await Promise.all(preloads.map(loadSkill))) activateSkill(state, loaded, "preload", place);
  return state;
}

/** Activation belongs to a step, so it ends when the step is renamed or removed. */
export function withdrawFromRemovedSteps(turn: Turn, steps: RuntimeStep[]): void {
  const removed = new Set(entriesOf(turn.transcript, "activated").map((entry) => entry.step));
  for (const step of steps) removed.delete(step.name);
  for (const step of removed) {
    for (const { skill } of activations(turn.transcript, step)) {
      withdraw(turn, step, skill, `The agent no longer has the step "${step}".`);
    }
  }
}

function withdraw(turn: Turn, step: string, skill: SkillVersion, reason: string) {
  turn.append({ kind: "withdrawn", step, skill });
  turn.emit({ type: "skill.withdrawn", step, skill: skill.name, version: skill.version, reason });
}

async function keptVersion(
  { step, compiled }: StepState,
  { id, version }: SkillVersion,
): Promise<RuntimeSkill | { withdrawn: string }> {
  const attached = compiled.byId.get(id);
  return attached?.version === version ? attached : step.keepVersion(id, version);
}

/** True when it wrote a new system prompt. Entries that are only added or reworded go in a message instead. */
function syncSystemPrompt(state: StepState): boolean {
  const { turn, compiled } = state;
  const step = state.step.name;
  const { setup, listing, instructions, catalog } = compiled;
  const system = entriesOf(turn.transcript, "system", step).at(-1);

  if (system?.setup === setup) {
    const changes = entriesOf(turn.transcript.slice(turn.transcript.lastIndexOf(system)), "catalog", step);
    if ((changes.at(-1) ?? system).listing === listing) return false;
    const entries = [system.catalog, ...changes.map((change) => change.text)].flatMap(readCatalog);
    const told = new Map(entries.map((entry) => [entry.name, entry.description]));
    const listed = new Set(compiled.listed.map((skill) => skill.name));
    if (entries.every((entry) => listed.has(entry.name))) {
      const changed = compiled.listed.filter((skill) => told.get(skill.name) !== skill.description);
      if (changed.length === 0) return false;
      turn.append({ kind: "catalog", step, listing, text: catalogChangeText(changed) });
      const names = changed.map((skill) => skill.name).join(", ");
      notify(state, `The model was given the current description of ${names} in a message.`);
      return false;
    }
  }
  turn.append({ kind: "system", step, setup, listing, instructions, catalog });
  if (system) notify(state, "The system prompt was rewritten, because the step's instructions or skills changed.");
  return true;
}
