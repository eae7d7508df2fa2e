import { LIMIT_REACHED } from "@/lib/engine/runtime/run-limits";
import { SKILL_TOOL_NAMES } from "@/lib/engine/runtime/skill-tool-names";
import type { RunRow } from "@/lib/platform/db/rows";
import { type Actor, can } from "@/lib/platform/operation/actor";
import type { LoggedEvent } from "./logged-event";

const FAILED_FOR_RUNNERS = "The agent could not finish this answer. Its editors can see why in the trace.";
const TOOL_FORM_CALL = "[A tester called a tool.]";
const CANNED = "A tool was not called: a tester's canned result stood in for it.";
const HIDDEN_TEXT = "[Hidden: this needs read on the repositories of the agent's skills.]";

export interface Sight {
  trace: boolean;
  skillText: boolean;
  /** The viewer started the run, as opposed to following a shared link. */
  own: boolean;
}

export function sightOf(
  viewer: Actor,
  agentId: string,
  run: Pick<RunRow, "repositoryIds">,
  { own = true } = {},
): Sight {
  const repositories: string[] = JSON.parse(run.repositoryIds);
  return {
    own,
    trace: can(viewer, "test", "agent", agentId),
    skillText: repositories.every((id) => can(viewer, "read", "repository", id)),
  };
}

/** The one filter for live streams and replays. An event type reaches runners only when it is listed here. */
export function filterEvent(sight: Sight, event: LoggedEvent): LoggedEvent | null {
  if (sight.trace) {
    const holdsSkillText = event.type === "tool.result" && SKILL_TOOL_NAMES.includes(event.name);
    return holdsSkillText && !sight.skillText ? { ...event, output: HIDDEN_TEXT } : event;
  }
  switch (event.type) {
    case "text.delta":
    case "files.written":
      return event;
    case "run.started": {
      const { canned: _, ...started } = event;
      // A call from the tool form is part of the trace.
      return sight.own || started.input.kind === "message"
        ? started
        : { ...started, input: { kind: "message", text: TOOL_FORM_CALL } };
    }
    case "approval.requested":
    case "approval.answered":
      return sight.own ? event : null;
    case "tool.result":
      return event.canned ? { type: "notice", step: event.step, message: CANNED, seq: event.seq, at: event.at } : null;
    case "skill.activated":
      return { ...event, tools: [] };
    // Says only whether the reply is Rehearsal's, which must be labelled wherever it is shown.
    case "step.started":
      return { ...event, model: "", skills: [], searchable: 0 };
    case "run.finished": {
      // A cause may name the address of a model or a tool. A limit names neither.
      const error =
        event.error && !event.error.startsWith(LIMIT_REACHED)
          ? FAILED_FOR_RUNNERS
          : event.error?.replace(/\. .*/s, ".");
      return { ...event, error, usage: event.usage && { ...event.usage, cost: null } };
    }
    default:
      return null;
  }
}

export function joinRepositoryIds(...holders: Pick<RunRow, "repositoryIds">[]): string {
  return JSON.stringify([...new Set(holders.flatMap(({ repositoryIds }) => JSON.parse(repositoryIds)))]);
}
