import { activateSkill, loadSkill } from "./activate-skill";
import { MATCHES_SHOWN } from "./built-in-tools";
import { compileStep } from "./compile-step";
import type { RunEvent } from "./events";
import { fitMatches } from "./fit-matches";
import { writeBlock } from "./prompt-markup";
import { matchesText } from "./prompt-wording";
import { currentTurn } from "./read-transcript";
import { skillStates } from "./skill-states";
import { SEARCH_SKILLS } from "./skill-tool-names";
import { notify, type StepState, type Turn } from "./step-state";
import { syncStep } from "./sync-step";
import type { RuntimeStep } from "./types";
import { untilAborted } from "./until-aborted";

/** The skill that a message forces with `/name`. */
export function forcedName(message: string): string | undefined {
  return /^\/([^\s/]+)(?:\s|$)/.exec(message.trimStart())?.[1];
}

/** Adds all that a step needs before its first request of a turn. `steps` are all those of the turn. */
export async function openStep(
  turn: Turn,
  step: RuntimeStep,
  outputOf: (step: string) => string | undefined,
  steps = [step],
): Promise<StepState> {
  // `step.started` comes first in the trace, but reports the skills as they stand after these events.
  const held: RunEvent[] = [];
  const holding = { ...turn, emit: (event: RunEvent) => void held.push(event) };
  try {
    const state = await syncStep(holding, step);
    const [start] = currentTurn(turn.transcript);
    if (start?.kind === "message") {
      await forceSkill(state, forcedName(start.text), steps);
      await advertiseMatches(state, start.text);
    }
    for (const name of state.compiled.placeholders) passOutput(state, name, outputOf(name));
    const rehearsal = step.model.provider === "rehearsal";
    turn.emit({ type: "step.started", step: step.name, model: step.modelName, rehearsal, ...skillStates(state) });
    return { ...state, turn };
  } finally {
    for (const event of held) turn.emit(event);
  }
}

async function forceSkill(state: StepState, name: string | undefined, steps: RuntimeStep[]) {
  if (name === undefined) return;
  const skill = state.compiled.byName.get(name);
  if (skill && !state.active.has(skill.id)) activateSkill(state, await loadSkill(skill), "person", "message");

  // The first step speaks for them all.
  if (state.step !== steps[0]) return;
  const all = steps.map(compileStep);
  if (all.some(({ byName }) => byName.has(name))) return;
  const [withheld] = all.flatMap(({ withheld }) => withheld.get(name) ?? []);
  const why = withheld ? `the skill is withheld. ${withheld.reason}` : "no skill of that name is attached.";
  notify(state, `/${name} activated nothing: ${why}`);
}

async function advertiseMatches(state: StepState, message: string) {
  const { turn, step, compiled, active } = state;
  if (!compiled.overBudget) return;
  const found = await untilAborted(turn.signal, () => compiled.search(message, MATCHES_SHOWN));
  const inactive = found.filter((skill) => !active.has(skill.id));
  const matches = fitMatches(inactive, step.catalogBudget).sort((a, b) => (a.name < b.name ? -1 : 1));
  const names = matches.map((skill) => skill.name);
  turn.append({ kind: "matches", step: step.name, names, text: names.length > 0 ? matchesText(matches) : "" });
  notify(
    state,
    `The catalog is past its budget of ${step.catalogBudget} tokens: ${names.length} advertised with this message, ` +
      `${skillStates(state).searchable} by search (${SEARCH_SKILLS}).`,
  );
}

function passOutput(state: StepState, from: string, output: string | undefined) {
  if (output === undefined) {
    notify(state, `The instructions use the output of "${from}", but no such step ran earlier in this turn.`);
  }
  const text = writeBlock("step_output", { name: from }, output ?? "[This step did not run for this message.]");
  state.turn.append({ kind: "note", step: state.step.name, text });
}
