import type { Outputs } from "@/lib/api/client";
import type { SkillState } from "@/lib/engine/runtime/events";
import { RUN_SKILL_SCRIPT } from "@/lib/engine/runtime/skill-tool-names";
import type { LoggedEvent } from "@/lib/features/conversations/logged-event";
import { messageOf, type Run } from "./run";

export type StepOffer = Outputs["conversations"]["offer"]["steps"][number];
export type OfferedTool = StepOffer["tools"][number] & { step: string; key: string };
export type SkillChoice = StepOffer["skills"][number];

/** Brings the skills' states up to date with a run that the offer does not know of yet. */
export function withLiveStates(steps: StepOffer[], events: LoggedEvent[]): StepOffer[] {
  return steps.map((offer) => {
    const own = events.filter((event) => "step" in event && event.step === offer.step);
    if (own.length === 0) return offer;
    const { skills, searchable } = own.find((event) => event.type === "step.started") ?? offer;
    const activated = own
      .filter((event) => event.type === "skill.activated")
      .map(({ skill, version }): SkillState => ({ skill, version, state: "active" }));
    return { ...offer, searchable, skills: lastOfEach([...skills, ...activated]) };
  });
}

/** Each skill of the agent once, by name. */
export function choicesOf(steps: StepOffer[]): SkillChoice[] {
  const activeLast = steps
    .flatMap(({ skills }) => skills)
    .sort((a, b) => Number(a.state === "active") - Number(b.state === "active"));
  return lastOfEach(activeLast).sort((a, b) => a.skill.localeCompare(b.skill));
}

function lastOfEach<State extends SkillState>(skills: State[]): State[] {
  return [...new Map(skills.map((state) => [state.skill, state])).values()];
}

/** A step's active skills, the last to be activated first. */
export function activeSkills(steps: StepOffer[], step: string, runs: Run[]): SkillChoice[] {
  const order = runs.flatMap(({ events }) =>
    events.flatMap((event) => (event.type === "skill.activated" ? event.skill : [])),
  );
  return (steps.find((offer) => offer.step === step)?.skills ?? [])
    .filter(({ state }) => state === "active")
    .sort((a, b) => order.lastIndexOf(b.skill) - order.lastIndexOf(a.skill));
}

/** Outside tools come first. */
export function toolsOf(steps: StepOffer[]): OfferedTool[] {
  return steps
    .flatMap(({ step, tools }) => tools.map((tool) => ({ ...tool, step, key: `${step}/${tool.name}` })))
    .sort((a, b) => Number(a.builtIn) - Number(b.builtIn));
}

/** Unlike an offer, a check also has the tools of skills that are not active yet. */
export function boundTools(steps: Outputs["agents"]["check"]["steps"]): string[] {
  return steps
    .flatMap(({ tools, cards, repositories }) => [
      ...tools,
      ...[...cards, ...repositories].flatMap(({ bindings }) => bindings),
    ])
    .map(({ tool }) => tool);
}

/** What skills brought since the last message. Trying one of them leaves the others in view. */
export function newTools(tools: OfferedTool[], runs: Run[]): OfferedTool[] {
  const lastMessage = runs.findLastIndex((run) => messageOf(run) !== undefined);
  const brought = new Set(
    runs
      .slice(Math.max(lastMessage, 0))
      .flatMap(({ events }) => events.filter((event) => event.type === "skill.activated"))
      .flatMap(({ step, skill, tools }) => [`${step}/scripts of ${skill}`, ...tools.map((name) => `${step}/${name}`)]),
  );
  return tools.filter(
    ({ key, name, step, skill }) =>
      brought.has(key) || (name === RUN_SKILL_SCRIPT && brought.has(`${step}/scripts of ${skill}`)),
  );
}

/** The skills that a half-typed `/name` could mean, those that begin so first. */
export function completionsFor(text: string, steps: StepOffer[]): SkillState[] {
  const typed = /^\/([^\s/]*)$/.exec(text)?.[1]?.toLowerCase();
  if (typed === undefined) return [];
  const matches = steps
    .flatMap(({ skills }) => skills)
    .filter(({ skill, state }) => state !== "withheld" && skill.toLowerCase().includes(typed));
  const begins = ({ skill }: SkillState) => Number(skill.toLowerCase().startsWith(typed));
  return lastOfEach(matches).sort((a, b) => begins(b) - begins(a) || a.skill.localeCompare(b.skill));
}
