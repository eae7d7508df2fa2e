import { useMutation, useQuery } from "@tanstack/react-query";
import { type FormEvent, useState } from "react";
import { toast } from "sonner";
import { api } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { errorMessage } from "@/components/ui/error-message";
import { Field } from "@/components/ui/field";
import { formatCount } from "@/components/ui/format";
import { Input } from "@/components/ui/input";
import { PropertyList } from "@/components/ui/property-list";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Section } from "@/components/ui/section";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { Skeleton, SkeletonRows } from "@/components/ui/skeleton";
import { traceDaysSchema } from "@/lib/features/settings/trace-days";

const CHOICES = [
  { value: "ever", label: "For ever" },
  { value: "days", label: "For a number of days" },
] as const;

const EFFECTS = [
  {
    label: "Removed",
    value: "From the trace of each older run: the exact model requests, tool calls with their results, and approvals.",
  },
  {
    label: "Kept",
    value:
      "Messages and replies, active skills, tokens and cost, usage figures and the audit log. Running and waiting runs are left alone.",
  },
  {
    label: "Not erased",
    value:
      "A conversation can go on, so the history that its model reads still holds tool results. Deleting the conversation removes those.",
  },
];

export function RetentionSection() {
  const setting = useQuery(api.settings.retention.queryOptions());
  return (
    <Section title="Trace retention" description="Traces are most of what a run stores. Old ones can be thinned out.">
      <QueryBoundary query={setting} skeleton={<SkeletonRows rows={2} rowClassName="px-0" />}>
        {({ traceDays }) => <RetentionForm key={traceDays} saved={traceDays} />}
      </QueryBoundary>
      <PropertyList items={EFFECTS} className="mt-2 rounded-lg border bg-subtle p-4" />
    </Section>
  );
}

function RetentionForm({ saved }: { saved: number | null }) {
  const [keep, setKeep] = useState<"ever" | "days">(saved === null ? "ever" : "days");
  const [text, setText] = useState(String(saved ?? 90));
  const [confirming, setConfirming] = useState(false);
  const save = useMutation(
    api.settings.setRetention.mutationOptions({ onSuccess: () => toast.success("Retention saved") }),
  );
  const parsed = traceDaysSchema.safeParse(Number(text));
  const traceDays = keep === "ever" ? null : parsed.data;
  const fault = parsed.error?.issues[0]?.message;

  function submit(event: FormEvent) {
    event.preventDefault();
    if (traceDays === null) save.mutate({ traceDays }, { onError: (error) => toast.error(errorMessage(error)) });
    else setConfirming(true);
  }

  return (
    <form onSubmit={submit} className="flex flex-col items-start gap-4">
      <div className="space-y-1.5">
        <p className="font-medium">Keep trace detail</p>
        <SegmentedControl label="Keep trace detail" value={keep} onValueChange={setKeep} options={CHOICES} />
      </div>
      {keep === "days" && (
        <Field label="Days" error={fault}>
          <Input inputMode="numeric" value={text} onChange={({ target }) => setText(target.value)} className="w-24" />
        </Field>
      )}
      <Button
        type="submit"
        variant="primary"
        loading={save.isPending}
        disabledReason={traceDays === undefined ? fault : traceDays === saved && "Nothing has changed."}
      >
        Save
      </Button>
      {confirming && traceDays && (
        <ConfirmRetention
          traceDays={traceDays}
          onConfirm={() => save.mutateAsync({ traceDays })}
          onClose={() => setConfirming(false)}
        />
      )}
    </form>
  );
}

type ConfirmProps = { traceDays: number; onConfirm(): Promise<unknown>; onClose(): void };

function ConfirmRetention({ traceDays, onConfirm, onClose }: ConfirmProps) {
  const impact = useQuery(api.settings.previewRetention.queryOptions({ input: { traceDays }, gcTime: 0 }));
  return (
    <ConfirmDialog
      open
      onOpenChange={onClose}
      title={`Keep trace detail for ${formatCount(traceDays, "day")}?`}
      confirmLabel="Save retention"
      disabledReason={!impact.data && "The runs that this affects are not counted yet."}
      onConfirm={onConfirm}
    >
      <QueryBoundary query={impact} skeleton={<Skeleton className="h-10" />}>
        {({ runs }) => (
          <p>
            {runs === 0
              ? "No trace is that old yet."
              : `This removes the trace detail of ${formatCount(runs, "run")} now.`}{" "}
            Other runs lose theirs as they reach that age. It cannot be brought back.
          </p>
        )}
      </QueryBoundary>
    </ConfirmDialog>
  );
}
