import { useState } from "react";
import { toast } from "sonner";
import { ReconnectNotice } from "@/components/integrations/reconnect-notice";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Disclosure } from "@/components/ui/disclosure";
import { errorMessage } from "@/components/ui/error-message";
import { CallDetails, CallStatus, CannedBadge } from "./call-details";
import { originOf, passagesOf } from "./passages";
import { commandOf, ScriptProblems } from "./scripts/script-call";
import { type Call, summarizeInput } from "./tool-call";
import type { Chat } from "./use-chat";

type CallRowProps = { call: Call; own: boolean; answer: Chat["answer"] };

export function CallRow({ call, own, answer }: CallRowProps) {
  const [toggled, setToggled] = useState<boolean>();
  const waiting = call.state === "waiting";
  const command = commandOf(call);
  const open = toggled ?? (waiting || call.by === "person");
  const origins = new Set(passagesOf(call).map(originOf));
  return (
    <fieldset
      aria-label={`Tool call ${call.name}`}
      className={cn("min-w-0 rounded-lg border px-2.5 py-0.5", waiting && "border-warning/50")}
    >
      <Disclosure
        open={open}
        onOpenChange={setToggled}
        title={
          <>
            <span className="font-mono text-xs">{command ? command.line.slice(0, 200) : call.name}</span>
            <span className="ml-2 font-normal text-muted text-xs">
              {command ? command.skill : summarizeInput(call.input).slice(0, 200)}
            </span>
          </>
        }
        meta={
          <span className="flex items-center gap-2">
            {call.by === "person" && <Badge>{own ? "By you" : "By the person"}</Badge>}
            {call.canned && <CannedBadge />}
            <CallStatus call={call} />
          </span>
        }
      >
        <div className="pb-2">
          <CallDetails call={call} />
        </div>
      </Disclosure>
      <ScriptProblems call={call} />
      {!open && origins.size > 0 && (
        <p className="wrap-anywhere pb-1.5 pl-5 text-muted text-xs">From {[...origins].join("; ")}</p>
      )}
      {call.reconnect && (
        <div className="pb-2">
          <ReconnectNotice {...call.reconnect} />
        </div>
      )}
      {waiting && <Approval call={call} own={own} answer={answer} />}
    </fieldset>
  );
}

function Approval({ call: { callId }, own, answer }: CallRowProps) {
  const [chosen, setChosen] = useState<boolean>();
  const propsFor = (approve: boolean) => ({
    size: "sm" as const,
    loading: chosen === approve,
    disabled: chosen === !approve,
    disabledReason: !own && "Only the person who started this conversation can answer.",
    onClick() {
      setChosen(approve);
      answer({ callId, approve }).catch((error) => {
        setChosen(undefined);
        toast.error(errorMessage(error));
      });
    },
  });
  return (
    <div className="flex items-center gap-2 pb-2">
      <span className="flex-1 text-muted text-xs">The call is made only once approved.</span>
      <Button {...propsFor(false)}>Deny</Button>
      <Button {...propsFor(true)} variant="primary">
        Approve
      </Button>
    </div>
  );
}
