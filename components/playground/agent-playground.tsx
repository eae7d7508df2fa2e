import { skipToken, useQuery } from "@tanstack/react-query";
import { Columns2, SquarePen } from "lucide-react";
import Link from "next/link";
import { useQueryStates } from "nuqs";
import { useCallback } from "react";
import { api } from "@/components/shell/api";
import { draftHref } from "@/components/skills/editor/draft-address";
import { Button } from "@/components/ui/button";
import { Combobox } from "@/components/ui/combobox";
import { PageHeader } from "@/components/ui/page-header";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { SplitPanes } from "@/components/ui/split-panes";
import { Tabs } from "@/components/ui/tabs";
import { useNarrow } from "@/components/ui/use-narrow";
import type { Outputs } from "@/lib/api/client";
import { ChatPane } from "./chat-pane";
import { compareHref } from "./compare/compare-params";
import { ConversationList } from "./conversation-list";
import { WorkFolder } from "./files/work-folder";
import { playgroundParams } from "./playground-params";
import { OfferedSkills } from "./skill-list";
import { TracePane } from "./trace-pane";
import { useChat } from "./use-chat";
import { useOffer } from "./use-offer";

type Agent = Outputs["agents"]["list"]["items"][number];

const FRESH = { conversation: null, item: null, pane: null };

export function AgentPlayground({ agent, agents }: { agent: Agent; agents: Agent[] }) {
  const { name, description, liveRelease, permissions, suggestedPrompts, trialOfId } = agent;
  const tried = useQuery(api.drafts.get.queryOptions({ input: trialOfId ? { id: trialOfId } : skipToken })).data;
  const title = trialOfId ? `Draft of ${tried?.name ?? "a skill"}` : name;
  const editor = trialOfId ? draftHref(trialOfId) : `/agents/${encodeURIComponent(name)}`;
  const [params, setParams] = useQueryStates(playgroundParams, { history: "push" });
  const narrow = useNarrow();
  const tests = permissions.includes("test");
  const chat = useChat({
    agent: name,
    conversationId: params.conversation,
    draft: tests && (params.version === "draft" || liveRelease === null),
    onStarted: (conversation) => setParams({ agent: name, conversation }, { history: "replace" }),
    onRerun: (conversation) => setParams({ conversation, item: null }),
  });
  const offer = useOffer(chat, { enabled: tests });
  const version = chat.draft ? "draft" : "live";
  const onNew = useCallback(() => void setParams({ ...FRESH, version }), [setParams, version]);

  const editorOf = (step: string) => `${editor}?${new URLSearchParams(trialOfId ? { try: "true" } : { step })}`;
  const start = { title: trialOfId ? title : `Chat with ${name}`, text: description, prompts: suggestedPrompts };
  const panes = {
    chat: <ChatPane chat={chat} offer={tests ? offer : null} start={start} onNew={onNew} />,
    trace: tests && <TracePane runs={chat.runs} own={chat.own} manySteps={(offer.data?.length ?? 0) > 1} />,
    side: (
      <>
        {tests && !(chat.loading && chat.error) && (
          <section aria-label="Skill states" className="max-h-1/2 shrink-0 overflow-y-auto border-b px-4 py-3">
            <h2 className="mb-1 font-medium text-muted text-xs">Skills</h2>
            <OfferedSkills offer={offer} editorOf={editorOf} />
          </section>
        )}
        <WorkFolder runs={chat.runs} />
        <ConversationList agent={name} openId={params.conversation} onOpenDeleted={onNew} />
      </>
    ),
  };
  const pane = panes[params.pane] ? params.pane : "chat";

  return (
    <>
      <PageHeader
        breadcrumb={
          trialOfId ? [{ label: "Playground", href: "/playground" }, { label: title }] : [{ label: "Playground" }]
        }
        badges={
          !trialOfId && (
            <>
              <Combobox
                aria-label="Agent"
                value={name}
                searchLabel="Search agents"
                items={agents.map(({ name, description }) => ({ value: name, label: name, description }))}
                onSelect={(chosen) => chosen !== name && setParams({ ...FRESH, agent: chosen, version: null })}
                className="h-7 w-40"
              />
              {tests && (
                <SegmentedControl
                  label="Version"
                  value={version}
                  onValueChange={(chosen) => setParams({ ...FRESH, version: chosen })}
                  options={[
                    { value: "draft", label: "Draft" },
                    liveRelease === null
                      ? { value: "live", label: "No release yet", disabled: true }
                      : { value: "live", label: `Live release ${liveRelease}` },
                  ]}
                />
              )}
            </>
          )
        }
        actions={
          <>
            {tests && (
              <Button asChild variant="ghost">
                <Link href={editor}>{trialOfId ? "Back to the draft" : "Open agent"}</Link>
              </Button>
            )}
            {tests && (
              <Button asChild icon={Columns2}>
                <Link href={compareHref({ agent: name, version })}>
                  <span className="max-lg:sr-only">Compare</span>
                </Link>
              </Button>
            )}
            <Button icon={SquarePen} onClick={onNew}>
              New conversation
            </Button>
          </>
        }
      />
      {narrow ? (
        <Tabs
          label="Playground panes"
          value={pane}
          onValueChange={(chosen) => setParams({ pane: chosen }, { history: "replace" })}
          tabs={[
            { value: "chat", label: "Chat" },
            ...(tests ? [{ value: "trace" as const, label: "Trace" }] : []),
            { value: "side", label: tests ? "Skills and history" : "History" },
          ]}
        >
          {panes[pane]}
        </Tabs>
      ) : (
        <SplitPanes
          panes={[
            { id: "side", content: panes.side, defaultSize: 240 },
            { id: "chat", content: panes.chat, minSize: 240 },
            tests && { id: "trace", content: panes.trace, defaultSize: "34%" },
          ]}
        />
      )}
    </>
  );
}
