import type { RunEvent } from "@/lib/engine/runtime/events";
import { count, note, oneLine, printPart, shorten } from "./output";

const DETAIL_LENGTH = 200;

type EventOf<Type> = Extract<RunEvent, { type: Type }>;

/** Shows one run to a person: the reply on stdout, and what led to it on stderr. */
export class ChatPrinter {
  #midLine = false;
  #conversationId?: string;
  #waiting?: EventOf<"approval.requested">;

  constructor(private runId?: string) {}

  show(event: RunEvent): void {
    if (event.type === "run.started") {
      this.runId = event.runId;
      this.#conversationId = event.conversationId;
    }
    if (event.type === "approval.requested") this.#waiting = event;
    if (event.type === "text.delta" && event.text) {
      printPart(event.text);
      this.#midLine = !event.text.endsWith("\n");
    }
    if (event.type === "model.responded") this.endLine();
    const lines =
      event.type === "run.finished" ? this.#ending(event) : remarksOn(event).map((text) => `· ${oneLine(text)}`);
    if (lines.length === 0) return;
    this.endLine();
    note(lines.join("\n"));
  }

  endLine(): void {
    if (this.#midLine) printPart("\n");
    this.#midLine = false;
  }

  #ending({ status, error, usage }: EventOf<"run.finished">): string[] {
    const lines: string[] = [];
    if (status === "failed") lines.push(`The run failed: ${error ?? "it gave no cause."}`);
    if (status === "stopped") lines.push("The run was stopped.");
    if (status === "waiting" && this.#waiting) {
      const { name, input, callId } = this.#waiting;
      lines.push(
        `The run waits for approval of ${oneLine(name)} ${JSON.stringify(input)}`,
        `  skillyard runs approve ${this.runId} ${callId}`,
        `  skillyard runs deny ${this.runId} ${callId}`,
      );
    }
    if (typeof usage?.input === "number") {
      const cost = usage.cost === null ? "" : `, $${usage.cost.toFixed(4)}`;
      lines.push(`Tokens: ${usage.input} in (${usage.cached ?? 0} cached), ${usage.output ?? 0} out${cost}`);
    }
    return this.#conversationId ? [...lines, `Conversation: ${this.#conversationId}`] : lines;
  }
}

function remarksOn(event: RunEvent): string[] {
  switch (event.type) {
    case "step.started":
      return [
        ...(event.rehearsal ? [`Step ${event.step} runs on Rehearsal, which is not a language model.`] : []),
        ...event.skills.flatMap(({ skill, state, reason }) =>
          state === "withheld" ? `Withheld ${skill}: ${reason}` : [],
        ),
      ];
    case "skill.activated":
      return [`Activated ${event.skill}@${event.version}`];
    case "skill.withdrawn":
      return [`Withdrew ${event.skill}@${event.version}: ${event.reason}`];
    case "tool.called":
      return [`Calling ${event.name} ${shorten(JSON.stringify(event.input ?? {}), DETAIL_LENGTH)}`];
    case "tool.result":
      return [
        ...(event.isError ? [`${event.name} failed: ${shorten(event.output, DETAIL_LENGTH)}`] : []),
        ...(event.script?.problems ?? []),
      ];
    case "files.written":
      return [
        ...event.files.map(({ path, size }) => `Wrote ${path} (${count(size, "byte")})`),
        ...event.removed.map((path) => `Removed ${path}`),
      ];
    case "model.retrying":
      return [`Trying again in ${event.seconds} s. ${event.reason}`];
    case "conversation.compacted":
      return [`Summarised earlier messages: about ${event.before} tokens became ${event.after}.`];
    case "notice":
      return [event.message];
    default:
      return [];
  }
}
