import { Lock, SquarePen } from "lucide-react";
import { useQueryStates } from "nuqs";
import { useRef } from "react";
import { toast } from "sonner";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import type { Outputs } from "@/lib/api/client";
import { CannedResults } from "../canned-results";
import { CannotRun } from "../cannot-run";
import { Composer } from "../composer";
import { AttachZone } from "../files/attach-zone";
import { useUnsentFiles } from "../files/use-unsent-files";
import { toolsOf } from "../offer";
import { playgroundHref } from "../playground-params";
import { useCanned } from "../use-canned";
import { cannotSend } from "../use-chat";
import { useOffer } from "../use-offer";
import { useUnsentMessage } from "../use-unsent-message";
import { withValue } from "../variant";
import { cannotCompare, compareParams } from "./compare-params";
import { CompareSide } from "./compare-side";
import { ComparisonFields } from "./comparison-fields";
import { useSide } from "./use-side";

type Agent = Outputs["agents"]["list"]["items"][number];

const FRESH = { left: null, right: null };

export function CompareScreen({ agent: { name, liveRelease, permissions, trialOfId } }: { agent: Agent }) {
  const [params, setParams] = useQueryStates(compareParams, { history: "push" });
  const tests = permissions.includes("test");
  const optionsFor = (side: "left" | "right", value: string) => ({
    agent: name,
    conversationId: params[side],
    draft: params.version === "draft" || liveRelease === null,
    variant: withValue({}, params.skill, value),
    onStarted: (id: string) => setParams({ agent: name, [side]: id }, { history: "replace" }),
  });
  const left = useSide(optionsFor("left", params.a));
  const right = useSide(optionsFor("right", params.b));
  const offer = useOffer(left.chat, { enabled: tests });
  const [canned, setCanned] = useCanned(left.chat);
  const { text, setText, removeSent } = useUnsentMessage(name);
  const attachments = useUnsentFiles(name);
  const inputRef = useRef<HTMLTextAreaElement>(null);
  const onNew = () => void setParams(FRESH);

  const chats = [left.chat, right.chat];
  const busy = chats.filter(({ status }) => status === "running" || status === "waiting");
  const both = {
    own: chats.every(({ own }) => own),
    loading: chats.some(({ loading }) => loading),
    sending: chats.some(({ sending }) => sending),
    status: busy[0]?.status ?? null,
    stop: () => Promise.all(busy.map((chat) => chat.stop())),
  };
  const unready = cannotCompare(params) || attachments.unready;

  async function send() {
    if (!text.trim() || both.sending || cannotSend(both)) return;
    if (unready) return void toast.error(unready);
    const message = { kind: "message", text, files: attachments.ids } as const;
    const taken = await Promise.all([left.send(message, canned), right.send(message, canned)]);
    if (!taken.includes(true)) return;
    removeSent(text);
    attachments.store.removeSent(message.files);
  }

  const back = {
    label: trialOfId ? "Draft of a skill" : name,
    href: playgroundHref({ agent: name, conversation: null }),
  };
  return (
    <>
      <PageHeader
        breadcrumb={[{ label: "Playground", href: "/playground" }, back, { label: "Compare" }]}
        badges={tests && <Badge>{left.chat.draft ? "Draft" : `Live release ${liveRelease}`}</Badge>}
        actions={
          tests && (
            <Button icon={SquarePen} onClick={onNew}>
              New comparison
            </Button>
          )
        }
      />
      {tests ? (
        <AttachZone attachments={attachments}>
          <div className="shrink-0 border-b px-4 py-3">
            <ComparisonFields
              comparison={params}
              choices={offer.choices}
              onChange={(next) => setParams({ ...next, ...FRESH })}
            />
            {offer.error && <CannotRun error={offer.error} />}
          </div>
          <div className="grid min-h-0 flex-1 border-b max-md:grid-rows-2 max-md:divide-y md:grid-cols-2 md:grid-rows-1 md:divide-x">
            <CompareSide name="A" side={left} canned={canned} onNew={onNew} />
            <CompareSide name="B" side={right} canned={canned} onNew={onNew} />
          </div>
          <div className="mx-auto w-full max-w-3xl shrink-0 p-3">
            <Composer
              {...{ text, attachments, inputRef }}
              chat={both}
              steps={offer.data ?? []}
              onTextChange={setText}
              onSend={send}
              actions={
                <CannedResults agent={name} tools={toolsOf(offer.data ?? [])} canned={canned} onChange={setCanned} />
              }
            />
          </div>
        </AttachZone>
      ) : (
        <EmptyState
          icon={Lock}
          title="Comparing is for testers"
          text={`Ask an admin of ${name} for the tester role.`}
        />
      )}
    </>
  );
}
