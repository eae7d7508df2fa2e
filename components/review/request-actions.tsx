import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { toast } from "sonner";
import { useGate } from "@/components/evals/gates/use-gate";
import { api, hasCode } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import type { Outputs } from "@/lib/api/client";

type RequestActionsProps = { request: Outputs["review"]["get"]; onDone: () => void; onStale: () => void };

export function RequestActions({ request, onDone, onStale }: RequestActionsProps) {
  const { id, digest, from, label, version, own, refusal, blockedReason } = request;
  const [comment, setComment] = useState("");
  const gate = useGate(request.skill.id, version).data;
  const gated = from !== version && gate?.labels.includes(label) && !gate.passed;
  const decide = useMutation({
    async mutationFn(decision: "approve" | "reject" | "withdraw") {
      if (decision === "approve") await api.review.approve.call({ id, digest, from, comment });
      else if (decision === "reject") await api.review.reject.call({ id, comment });
      else await api.review.withdraw.call({ id });
    },
    onSuccess(_nothing, decision) {
      const approved = `Approved. “${label}” points to version ${version}`;
      toast.success({ approve: approved, reject: "Rejected the request", withdraw: "Withdrew the request" }[decision]);
      onDone();
    },
    onError: (error) => hasCode(error, "CONFLICT") && onStale(),
  });
  const button = (decision: NonNullable<typeof decide.variables>) => ({
    loading: decide.isPending && decide.variables === decision,
    onClick: () => !decide.isPending && decide.mutate(decision),
  });
  return (
    <>
      {decide.error && (
        <Callout tone="danger" className="mb-1 basis-full">
          {decide.error.message}
        </Callout>
      )}
      {!refusal && (
        <Field label="Comment" hideLabel className="min-w-0 flex-1 basis-72">
          <Input
            maxLength={1000}
            placeholder="Comment, needed to reject"
            value={comment}
            onChange={({ target }) => setComment(target.value)}
          />
        </Field>
      )}
      {own ? (
        <Button {...button("withdraw")}>Withdraw</Button>
      ) : (
        <Button {...button("reject")} disabledReason={refusal || (!comment.trim() && "Say why in a comment first.")}>
          Reject
        </Button>
      )}
      <Button
        {...button("approve")}
        variant="primary"
        disabledReason={
          refusal ||
          (blockedReason !== null && "This version is blocked.") ||
          (gated && "Its tests have to pass first.")
        }
      >
        Approve
      </Button>
    </>
  );
}
