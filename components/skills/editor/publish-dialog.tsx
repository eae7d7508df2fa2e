import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useId, useState } from "react";
import { toast } from "sonner";
import { approvalRequested } from "@/components/review/request-wording";
import { api, hasCode } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { SkeletonRows } from "@/components/ui/skeleton";
import { useSettled } from "@/components/ui/use-settled";
import { labelProblem } from "../label-problem";
import { skillHref } from "../skill-address";
import { useDraft } from "./draft-context";
import { DraftReview } from "./draft-review";

export function PublishDialog({ onClose }: { onClose: () => void }) {
  const { id, name, skillId, repository } = useDraft().draft;
  const router = useRouter();
  const labelsId = useId();
  const [message, setMessage] = useState("");
  const [typedLabel, setLabel] = useState("");
  const problem = typedLabel.trim() && labelProblem(typedLabel.trim());
  const label = (!problem && typedLabel.trim()) || undefined;
  const settledLabel = useSettled(label);
  // Static, so that what is being read never changes unannounced.
  const review = useQuery(api.drafts.review.queryOptions({ input: { id }, staleTime: "static", gcTime: 0 }));
  const shown = review.data;
  const asksImpact = Boolean(skillId && settledLabel);
  const labelled = useQuery({
    ...api.drafts.review.queryOptions({ input: { id, label: settledLabel } }),
    queryKey: ["impact of a label", id, settledLabel, shown?.digest, shown?.latestVersion],
    placeholderData: keepPreviousData,
    gcTime: 0,
    enabled: asksImpact,
  });
  const policy = useQuery(api.repositories.policy.queryOptions({ input: { name: repository } }));
  const waits = label && policy.data?.protectedLabels.includes(label);
  const publish = useMutation(
    api.drafts.publish.mutationOptions({
      onSuccess(published) {
        const description = published.pendingLabel && `${approvalRequested(published.pendingLabel)}.`;
        toast.success(`Published version ${published.version} of ${published.name}`, { description });
        router.push(skillHref(published));
      },
      onError: (error) => hasCode(error, "CONFLICT") && review.refetch(),
    }),
  );
  const impactPending = Boolean(skillId) && (label !== settledLabel || labelled.isFetching);
  const reason =
    (!shown || review.error ? "The changes have not been shown yet." : shown.refusal) ||
    (problem && "Correct the label first.") ||
    (impactPending && "Checking which agents follow this label.");

  function submit() {
    if (!shown || reason || publish.isPending || publish.isSuccess) return;
    publish.mutate({ id, digest: shown.digest, latestVersion: shown.latestVersion, message: message.trim(), label });
  }

  return (
    <Dialog
      open
      size="xl"
      onOpenChange={onClose}
      title={`Publish ${name}`}
      description="Exactly what is shown here becomes a version, which never changes."
      onSubmit={submit}
      bodyClassName="space-y-5"
      footer={
        <>
          {publish.error && (
            <Callout tone="danger" title="Not published" className="mb-1 basis-full">
              {publish.error.message}
            </Callout>
          )}
          <Button onClick={onClose}>Cancel</Button>
          <Button
            type="submit"
            variant="primary"
            disabledReason={reason}
            loading={publish.isPending || publish.isSuccess}
          >
            {shown && !shown.refusal ? `Publish version ${shown.version}` : "Publish"}
          </Button>
        </>
      }
    >
      <div className="grid gap-4 sm:grid-cols-[1fr_14rem]">
        <Field label="Message" aside="Optional">
          <Input
            maxLength={2000}
            placeholder="What changed, and why"
            value={message}
            onChange={({ target }) => setMessage(target.value)}
          />
        </Field>
        <Field
          label="Label"
          aside="Optional"
          hint={
            waits &&
            (policy.data?.requireTests
              ? "Needs passing tests. Publish without it, test, then promote."
              : "Protected: it moves once approved.")
          }
          error={problem || labelled.error?.message}
        >
          <Input list={labelsId} value={typedLabel} onChange={({ target }) => setLabel(target.value)} />
          <datalist id={labelsId}>
            <option value="production" />
            <option value="staging" />
          </datalist>
        </Field>
      </div>
      <QueryBoundary query={review} skeleton={<SkeletonRows rows={5} />}>
        {(data) => <DraftReview review={data} impact={(asksImpact && labelled.data?.impact) || data.impact} />}
      </QueryBoundary>
    </Dialog>
  );
}
