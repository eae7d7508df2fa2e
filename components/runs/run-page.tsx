"use client";

import { useMutation } from "@tanstack/react-query";
import { Link2Off, MessagesSquare } from "lucide-react";
import Link from "next/link";
import { ChatRun } from "@/components/playground/chat-run";
import { playgroundHref } from "@/components/playground/playground-params";
import { type Run, statusOf } from "@/components/playground/run";
import { StickyScroll } from "@/components/playground/sticky-scroll";
import { TracePane } from "@/components/playground/trace-pane";
import { joinFacts, usageText } from "@/components/playground/usage-text";
import { api, hasCode } from "@/components/shell/api";
import { useMe } from "@/components/shell/studio-providers";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { formatDuration } from "@/components/ui/format";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { RelativeTime } from "@/components/ui/relative-time";
import { SkeletonRows } from "@/components/ui/skeleton";
import { SplitPanes } from "@/components/ui/split-panes";
import type { Outputs } from "@/lib/api/client";
import { RunStatus, releaseText } from "./run-facts";
import { ShareRunButton } from "./share-run-button";
import { useLinkedRun } from "./use-linked-run";

type About = Outputs["runs"]["get"];

export function RunPage({ id }: { id: string }) {
  const { about, log, status } = useLinkedRun(id);
  const closed = [about, log].some(({ error }) => hasCode(error, "NOT_FOUND") || hasCode(error, "FORBIDDEN"));
  const known = closed ? undefined : about.data;
  const skeleton = <SkeletonRows rows={4} />;
  return (
    <>
      <PageHeader
        breadcrumb={[{ label: "Runs", href: "/runs" }, { label: known ? `Run of ${known.agent}` : "Run" }]}
        badges={
          known && (
            <>
              <RunStatus status={status ?? known.status} />
              {known.shared && <Badge>Shared</Badge>}
            </>
          )
        }
        actions={known && <Actions {...known} />}
      />
      {closed ? (
        <EmptyState
          icon={Link2Off}
          title="Run not found"
          text="It was deleted, or it is not shared with you. Its owner can open it to everyone who may run the agent."
        />
      ) : (
        <QueryBoundary query={about} skeleton={skeleton}>
          {(facts) => (
            <QueryBoundary query={log} skeleton={skeleton}>
              {(run) => <Panes about={facts} run={{ ...run, pruned: facts.pruned }} />}
            </QueryBoundary>
          )}
        </QueryBoundary>
      )}
    </>
  );
}

function Actions({ id, agent, conversationId: conversation }: About) {
  const { onlyChats } = useMe();
  const href = playgroundHref({ agent, conversation });
  return (
    <>
      <ShareRunButton runId={id} />
      {conversation && (
        <Button asChild icon={MessagesSquare}>
          <Link href={onlyChats ? href.replace("/playground", "/chat") : href}>Open conversation</Link>
        </Button>
      )}
    </>
  );
}

function Panes({ about, run }: { about: About; run: Run }) {
  const { id, own, owner, release, at, milliseconds, usage, canTest } = about;
  const answer = useMutation(api.runs.answer.mutationOptions());
  const steps = run.events.filter((event) => event.type === "step.started");
  const chat = (
    <>
      <p className="wrap-anywhere shrink-0 border-b px-5 py-2 text-muted text-xs">
        {owner} · <RelativeTime date={at} /> ·{" "}
        {joinFacts(
          releaseText(release),
          milliseconds !== null && formatDuration(milliseconds),
          usage ? usageText(usage) : false,
        )}
      </p>
      <StickyScroll returnOn={id}>
        <div role="log" aria-label="Conversation" className="mx-auto flex w-full max-w-3xl flex-col gap-2.5 px-5 py-5">
          <ChatRun run={run} own={own} answer={async (call) => void (await answer.mutateAsync({ id, ...call }))} />
          {!own && !canTest && statusOf(run) === "waiting" && (
            <p className="text-muted">This run waits for {owner} to approve a call.</p>
          )}
        </div>
      </StickyScroll>
    </>
  );
  const trace = <TracePane runs={[run]} own={own} manySteps={new Set(steps.map(({ step }) => step)).size > 1} />;
  return (
    <SplitPanes
      panes={[
        { id: "chat", content: chat, minSize: 280 },
        canTest && { id: "trace", content: trace, defaultSize: "45%", minSize: 280 },
      ]}
    />
  );
}
