import { ListTree } from "lucide-react";
import Link from "next/link";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { formatList } from "@/components/ui/format";
import { SkeletonRows } from "@/components/ui/skeleton";
import { ChatLog } from "../chat-log";
import { NotLoaded, NotUpdating } from "../chat-trouble";
import type { Canned } from "../conversation-store";
import { WorkFolder } from "../files/work-folder";
import { playgroundHref } from "../playground-params";
import type { Run } from "../run";
import { VariantBadges } from "../variant-badges";
import type { Side } from "./use-side";

const ACTIONS = { tests: true };

type CompareSideProps = { name: string; side: Side; canned: Canned | undefined; onNew(): void };

export function CompareSide({ name, side: { chat, variant, failure, send }, canned, onNew }: CompareSideProps) {
  return (
    <section aria-label={`Side ${name}`} className="flex min-h-0 min-w-0 flex-col">
      <header className="flex min-h-10 shrink-0 items-center gap-2 border-b bg-subtle py-1 pr-2 pl-4">
        <h2 className="font-semibold">{name}</h2>
        <VariantBadges variant={variant} />
        <span className="min-w-0 flex-1 truncate text-muted text-xs">{chat.about && activationsText(chat.runs)}</span>
        {chat.about && (
          <Button asChild size="sm" variant="ghost" icon={ListTree}>
            <Link href={playgroundHref({ agent: chat.about.agent, conversation: chat.id })}>Trace</Link>
          </Button>
        )}
      </header>
      <WorkFolder runs={chat.runs} folded />
      {chat.loading && (chat.error ? <NotLoaded chat={chat} onNew={onNew} /> : <SkeletonRows rows={4} />)}
      {chat.id === null && <p className="m-auto p-4 text-muted">Each message goes to both sides.</p>}
      {chat.about && <ChatLog chat={chat} actions={ACTIONS} />}
      <div className="flex shrink-0 flex-col gap-2 p-4 pt-0 empty:hidden">
        {chat.about && <NotUpdating chat={chat} />}
        {failure && (
          <Callout
            tone="danger"
            title="This side did not get the message"
            action={
              <Button size="sm" onClick={() => send(failure.message, canned)}>
                Try again
              </Button>
            }
          >
            {failure.cause}
          </Callout>
        )}
      </div>
    </section>
  );
}

function activationsText(runs: Run[]): string {
  const skills = runs.flatMap(({ events }) =>
    events.flatMap((event) => (event.type === "skill.activated" ? event.skill : [])),
  );
  return skills.length > 0 ? `Activated ${formatList(new Set(skills))}` : "No skill activated";
}
