import { Badge } from "@/components/ui/badge";
import { CodeBlock } from "@/components/ui/code-block";
import { Status } from "@/components/ui/status";
import type { Tone } from "@/components/ui/tone";
import { Passages, passagesOf } from "./passages";
import { commandOf, exitText, ScriptDetails } from "./scripts/script-call";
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

export function CallStatus({ call: { state, script } }: { call: Call }) {
  const [word, tone] = STATES[state];
  return (
    <Status tone={tone} busy={state === "running"}>
      {script ? exitText(script) : word}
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

export function CallDetails({ call }: { call: Call }) {
  const command = commandOf(call);
  if (command) return <ScriptDetails command={command} call={call} />;
  const { input, request, output, canned } = call;
  const passages = passagesOf(call);
  const args = typeof input === "string" ? input : JSON.stringify(input ?? {}, null, 2);
  return (
    <div className="flex flex-col gap-2">
      <CodeBlock title="Arguments" code={args} className="max-h-64" />
      {request && <CodeBlock title="Request sent" code={request} className="max-h-64" />}
      {passages.length > 0 && <Passages passages={passages} />}
      {passages.length === 0 && output !== undefined && (
        <CodeBlock
          title={canned ? "Canned result: the tool was not called" : "Result"}
          code={indented(output)}
          className="max-h-80"
        />
      )}
    </div>
  );
}
