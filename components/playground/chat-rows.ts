import { formatCount, formatDuration, formatList } from "@/components/ui/format";
import type { WorkFile } from "@/lib/engine/runtime/events";
import { ACTIVATE_SKILL } from "@/lib/engine/runtime/skill-tool-names";
import type { LoggedEvent } from "@/lib/features/conversations/logged-event";
import type { EventOf } from "./run";
import { advanceCall, type Call, closeCall } from "./tool-call";
import { versionText } from "./version-text";

export type ChatRow =
  | { kind: "message"; text: string }
  | { kind: "attached"; files: WorkFile[] }
  | { kind: "written"; files: WorkFile[]; removed: string[] }
  /** `step` names an earlier step, whose text is not part of the reply. */
  | { kind: "text"; text: string; step: string | null; rehearsal: boolean }
  | { kind: "activation"; event: EventOf<"skill.activated"> }
  | { kind: "call"; call: Call }
  | { kind: "notice"; text: string; warns: boolean }
  | { kind: "compaction"; event: EventOf<"conversation.compacted"> }
  | { kind: "failed"; cause: string }
  | { kind: "stopped" };

export function withdrawalText({ skill, version, reason }: EventOf<"skill.withdrawn">): string {
  return `Withdrew ${skill} ${versionText(version)}. ${reason}`;
}

export function removalText(paths: string[]): string {
  return `Removed ${paths.length > 5 ? formatCount(paths.length, "file") : formatList(paths)} from the work folder.`;
}

export function retryText(retry: EventOf<"model.retrying">, events: LoggedEvent[]): string {
  const { attempt, seconds, reason, at } = retry;
  const next = events[events.indexOf(retry) + 1];
  const wait = seconds * 1000;
  if (next?.type === "run.finished" && next.at - at < wait) return `The run ended before retry ${attempt}. ${reason}`;
  return `${next ? "Waited" : "Waiting"} ${formatDuration(wait)} before retry ${attempt}. ${reason}`;
}

/** One run's events as a person reads them. A row's key stays the same while the run goes on. */
export function chatRows(events: LoggedEvent[]): [key: string, row: ChatRow][] {
  const rows = new Map<string, ChatRow>();
  let lastKey = "";
  let added = 0;
  let rehearsal = false;
  const add = (row: ChatRow, key = `row ${added++}`) => {
    rows.set(key, row);
    lastKey = key;
  };

  for (const event of events) {
    const last = rows.get(lastKey);
    switch (event.type) {
      case "run.started":
        if (event.input.kind !== "message") break;
        add({ kind: "message", text: event.input.text });
        if (event.input.files) add({ kind: "attached", files: event.input.files });
        break;
      case "files.written":
        add({ kind: "written", files: event.files, removed: event.removed });
        break;
      case "step.started":
        rehearsal = event.rehearsal;
        break;
      case "text.delta":
      case "step.delta": {
        const step = event.type === "step.delta" ? event.step : null;
        if (last?.kind === "text" && last.step === step) add({ ...last, text: last.text + event.text }, lastKey);
        else add({ kind: "text", text: event.text, step, rehearsal });
        break;
      }
      case "skill.activated":
        // The activation says all that its call would.
        if (last?.kind === "call" && last.call.name === ACTIVATE_SKILL && last.call.state === "running") {
          rows.delete(lastKey);
        }
        add({ kind: "activation", event });
        break;
      case "tool.called":
      case "approval.requested":
      case "approval.answered":
      case "tool.result": {
        const key = `call ${event.callId}`;
        const row = rows.get(key);
        if (row?.kind === "call") rows.set(key, { kind: "call", call: advanceCall(row.call, event) });
        else if (event.type !== "tool.result") add({ kind: "call", call: advanceCall(undefined, event) }, key);
        break;
      }
      case "skill.withdrawn":
        add({ kind: "notice", text: withdrawalText(event), warns: true });
        break;
      case "model.retrying":
        add({ kind: "notice", text: retryText(event, events), warns: true });
        break;
      case "conversation.compacted":
        add({ kind: "compaction", event });
        break;
      case "notice":
        add({ kind: "notice", text: event.message, warns: false });
        break;
      case "run.finished":
        if (event.status === "waiting") break;
        for (const [key, row] of rows) if (row.kind === "call") rows.set(key, { ...row, call: closeCall(row.call) });
        if (event.status === "failed") add({ kind: "failed", cause: event.error ?? "No cause was recorded." });
        if (event.status === "stopped") add({ kind: "stopped" });
    }
  }
  return [...rows];
}
