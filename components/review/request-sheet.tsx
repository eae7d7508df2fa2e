import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { GateVerdict } from "@/components/evals/gates/gate-verdict";
import { useGate } from "@/components/evals/gates/use-gate";
import { api } from "@/components/shell/api";
import { handleText } from "@/components/shell/handle-text";
import { VersionDiff } from "@/components/skills/diff/version-diff";
import { ImpactList } from "@/components/skills/labels/impact-list";
import { refOf, skillHref } from "@/components/skills/skill-address";
import { Callout } from "@/components/ui/callout";
import { PropertyList } from "@/components/ui/property-list";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { RelativeTime } from "@/components/ui/relative-time";
import { Section } from "@/components/ui/section";
import { Sheet } from "@/components/ui/sheet";
import { SkeletonRows } from "@/components/ui/skeleton";
import type { Outputs } from "@/lib/api/client";
import { testsPath } from "@/lib/features/evals/gates/tests-path";
import { RequestActions } from "./request-actions";
import { STATUSES } from "./request-wording";

type Shown = { request: Outputs["review"]["get"] };

export function RequestSheet({ id, onClose }: { id: string; onClose: () => void }) {
  // Static, so that what is being approved never changes unannounced.
  const query = useQuery(api.review.get.queryOptions({ input: { id }, staleTime: "static", gcTime: 0 }));
  const request = query.data;
  return (
    <Sheet
      open
      size="lg"
      onOpenChange={onClose}
      title={request ? `“${request.label}” to version ${request.version} of ${request.skill.name}` : "Request"}
      bodyClassName="space-y-6"
      footer={
        request?.status === "pending" && <RequestActions request={request} onDone={onClose} onStale={query.refetch} />
      }
    >
      <QueryBoundary query={query} skeleton={<SkeletonRows rows={6} rowClassName="px-0" />}>
        {(request) => (
          <>
            <Facts request={request} />
            {request.status === "pending" ? <Consequences request={request} /> : <Outcome request={request} />}
          </>
        )}
      </QueryBoundary>
    </Sheet>
  );
}

function Facts({ request: { skill, version, requester, createdAt, author, message, digest } }: Shown) {
  const link = (
    <Link href={`${skillHref(skill)}?version=${version}`} prefetch={false} className="link">
      {refOf(skill, version)}
    </Link>
  );
  const asked = (
    <>
      {handleText(requester)} · <RelativeTime date={createdAt} />
    </>
  );
  return (
    <PropertyList
      items={[
        { label: "Skill", value: link },
        { label: "Requested by", value: asked },
        { label: "Published by", value: message ? `${author}: “${message}”` : author },
        { label: "Digest", value: <code className="break-all font-mono text-xs">{digest}</code> },
      ]}
    />
  );
}

function Consequences({ request: { skill, label, from, version, blockedReason } }: Shown) {
  const impact = useQuery(api.skills.impact.queryOptions({ input: { ref: `${skill.id}@${version}`, label } }));
  const gate = useGate(skill.id, version);
  // With no earlier version under the label, all of the content is up for approval.
  const base = from === version ? null : from;
  return (
    <>
      {blockedReason !== null && (
        <Callout tone="danger" title={`Version ${version} is blocked`}>
          {blockedReason}
        </Callout>
      )}
      {from === version ? (
        <Callout>“{label}” is on this version already. Approving it lets new releases use it.</Callout>
      ) : (
        <QueryBoundary query={gate} skeleton={null}>
          {(data) => (
            <GateVerdict gate={data} version={version} label={label} href={testsPath(refOf(skill), version)} />
          )}
        </QueryBoundary>
      )}
      <Section title="Impact">
        <QueryBoundary query={impact} skeleton={<SkeletonRows rows={2} rowClassName="px-0" />}>
          {(data) => <ImpactList impact={data} />}
        </QueryBoundary>
      </Section>
      <Section title={base ? `From version ${base} to version ${version}` : `All of version ${version}`}>
        <VersionDiff skillId={skill.id} from={base ?? 0} to={version} />
      </Section>
    </>
  );
}

function Outcome({ request: { status, reviewer, comment } }: Shown) {
  const { word, tone } = STATUSES[status];
  const decided = reviewer && status !== "superseded";
  return (
    <Callout tone={tone} title={decided ? `${word} by ${handleText(reviewer)}` : word}>
      {comment}
    </Callout>
  );
}
