import Link from "next/link";
import { Callout } from "@/components/ui/callout";
import { formatCount } from "@/components/ui/format";
import { approvalRequested } from "./request-wording";

type PendingLabelsProps = { skills: { pendingLabel?: string; gatedLabel?: string }[]; published: boolean };

/** Says that an import's label waits, or will wait, for tests or for approval. */
export function PendingLabels(props: PendingLabelsProps) {
  return (
    <>
      <AwaitingTests {...props} />
      <AwaitingApproval {...props} />
    </>
  );
}

function AwaitingTests({ skills, published }: PendingLabelsProps) {
  const labels = skills.flatMap(({ gatedLabel }) => gatedLabel ?? []);
  if (labels.length === 0) return null;
  const what = formatCount(labels.length, "skill");
  return (
    <Callout tone="warning" title={`“${labels[0]}” ${published ? "did" : "will"} not move for ${what}`}>
      The label needs passing tests. Each skill's warning says what is missing. Run its tests, then promote it.
    </Callout>
  );
}

function AwaitingApproval({ skills, published }: PendingLabelsProps) {
  const labels = skills.flatMap(({ pendingLabel }) => pendingLabel ?? []);
  const [label] = labels;
  if (!label) return null;
  const what = formatCount(labels.length, "skill");
  return published ? (
    <Callout title={approvalRequested(label)}>
      The label is protected, so a second person has to approve it for {what}.{" "}
      <Link href="/inbox" prefetch={false} className="link">
        See your requests
      </Link>
    </Callout>
  ) : (
    <Callout title={`“${label}” is protected`}>
      Importing requests approval for {what}. The label moves once a second person approves.
    </Callout>
  );
}
