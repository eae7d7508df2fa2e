import { Badge } from "@/components/ui/badge";
import { CodeBlock } from "@/components/ui/code-block";
import { Status } from "@/components/ui/status";
import type { Tone } from "@/components/ui/tone";
import type { Call, CallState } from "./tool-call";

const STATES: Record<CallState, [string, Tone]> = {
  running: ["Running", "neutral"],
  waiting: ["Needs approval", "warning"],
  approved: ["Approved", "neutral"],
  denied: ["Denied", "warning"],
  done: ["Done", "success"],
  failed: ["Failed", "danger"],
  unfinished: ["Not finished", "neutral"],
};

export function CallStatus({ state }: { state: CallState }) {
  const [word, tone] = STATES[state];
  return (
    <Status tone={tone} busy={state === "running"}>
      {word}
    </Status>
  );
}

export function CannedBadge() {
  return <Badge tone="warning">Canned</Badge>;
}

/** Indents JSON only where that changes nothing else: parsing would round a large number. */
function indented(output: string): string {
  try {
    const parsed = JSON.parse(output);
    return JSON.stringify(parsed) === output.trim() ? JSON.stringify(parsed, null, 2) : output;
  } catch {
    return output;
  }
}

export function CallDetails({ call: { input, request, output, canned } }: { call: Call }) {
  const args = typeof input === "string" ? input : JSON.stringify(input ?? {}, null, 2);
  return (
    <div className="flex flex-col gap-2">
      <CodeBlock title="Arguments" code={args} className="max-h-64" />
      {request && <CodeBlock title="Request sent" code={request} className="max-h-64" />}
      {output !== undefined && (
        <CodeBlock
          title={canned ? "Canned result: the tool was not called" : "Result"}
          code={indented(output)}
          className="max-h-80"
        />
      )}
    </div>
  );
}
