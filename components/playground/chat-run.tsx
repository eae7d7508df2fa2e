import { CircleStop, Zap } from "lucide-react";
import { memo } from "react";
import { SaveTurnAsCase } from "@/components/evals/triggers/save-turn-as-case";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { cn } from "@/components/ui/cn";
import { Disclosure } from "@/components/ui/disclosure";
import { Markdown } from "@/components/ui/markdown";
import { Status } from "@/components/ui/status";
import { activationCause } from "./activation-cause";
import { CallRow } from "./call-row";
import { type ChatRow, chatRows, removalText } from "./chat-rows";
import { CompactionDetails, compactionText } from "./compaction-details";
import { FileList } from "./files/file-list";
import { ofRun } from "./files/run-files";
import { Notice, PrunedNotice } from "./notice";
import { RehearsalNote } from "./rehearsal-note";
import { type Run, statusOf } from "./run";
import { type RunActions, RunFooter } from "./run-footer";
import { SentMessage } from "./sent-message";
import type { Chat } from "./use-chat";
import { versionText } from "./version-text";

type Viewer = Pick<Chat, "own" | "answer">;

type ChatRunProps = Viewer & { run: Run; actions?: RunActions };

export const ChatRun = memo(function ChatRun({ run, actions, ...viewer }: ChatRunProps) {
  const rerun = actions?.rerun;
  const onEdit = rerun && ((message: string) => rerun({ rerunOf: run.id, message }));
  return (
    <div className="flex flex-col gap-2.5">
      {chatRows(run.events).map(([key, row]) => (
        <Row key={key} row={row} runId={run.id} onEdit={onEdit} {...viewer} />
      ))}
      {run.pruned && <PrunedNotice />}
      {actions && statusOf(run) !== "running" && (
        <div className="flex items-center *:first:min-w-0 *:first:flex-1">
          <RunFooter run={run} actions={actions} />
          {actions.ask && <SaveTurnAsCase run={run} />}
        </div>
      )}
    </div>
  );
});

type RowProps = Viewer & { row: ChatRow; runId: string; onEdit?(text: string): Promise<void> };

function Row({ row, runId, onEdit, ...viewer }: RowProps) {
  switch (row.kind) {
    case "message":
      return <SentMessage runId={runId} text={row.text} onEdit={onEdit} />;
    case "attached":
      return (
        <FileList
          label="Attached files"
          look="cards"
          files={ofRun(runId, row.files)}
          className={cn("-mt-2 mb-1 w-[85%] self-end", row.files.length === 1 && "max-w-xs")}
        />
      );
    case "written":
      return (
        <>
          {row.files.length > 0 && <FileList label="Written files" look="cards" files={ofRun(runId, row.files)} />}
          {row.removed.length > 0 && <Notice text={removalText(row.removed)} warns={false} />}
        </>
      );
    case "text": {
      const text = (
        <article aria-label={row.step === null ? "Reply" : `Output of ${row.step}`} className="flex flex-col gap-2">
          <Markdown>{row.text}</Markdown>
          {row.rehearsal && <RehearsalNote />}
        </article>
      );
      return row.step === null ? text : <Disclosure title={`Output of step ${row.step}`}>{text}</Disclosure>;
    }
    case "activation":
      return (
        <p className="flex gap-1.5 text-muted">
          <Zap className="mt-0.75 size-3.5 shrink-0 text-accent" />
          <span className="wrap-anywhere">
            Activated <span className="font-medium text-text">{row.event.skill}</span>{" "}
            <Badge mono>{versionText(row.event.version)}</Badge> {activationCause(row.event, viewer.own)}
          </span>
        </p>
      );
    case "call":
      return <CallRow call={row.call} {...viewer} />;
    case "notice":
      return <Notice {...row} />;
    case "compaction":
      return (
        <Disclosure title="Earlier messages were summarized" meta={compactionText(row.event)}>
          <CompactionDetails event={row.event} />
        </Disclosure>
      );
    case "failed":
      return (
        <Callout tone="danger" title="The run failed">
          {row.cause}
        </Callout>
      );
    case "stopped":
      return <Status icon={CircleStop}>Stopped</Status>;
  }
}
