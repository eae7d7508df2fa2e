import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { toast } from "sonner";
import { api, client } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { formatCount } from "@/components/ui/format";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { RelativeTime } from "@/components/ui/relative-time";
import { Section } from "@/components/ui/section";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { Skeleton } from "@/components/ui/skeleton";
import { useEditor } from "../editor/editor-context";
import { usePlace } from "../editor/use-place";
import { ReleaseDiffView } from "./release-diff-view";
import { RollbackDialog } from "./rollback-dialog";

export function ReleaseDetails({ number, live }: { number: number; live: number }) {
  const { agent, readOnly } = useEditor();
  const release = useQuery(api.agents.getRelease.queryOptions({ input: { name: agent.name, number } }));
  const [view, setView] = useState<"diff" | "contents">("diff");
  const [dialog, setDialog] = useState<"restore" | "Roll back" | "Roll forward">();
  const close = () => setDialog(undefined);
  const verb = number < live ? "Roll back" : "Roll forward";
  return (
    <Section title={`Release ${number}`}>
      <QueryBoundary query={release} skeleton={<Skeleton className="h-56" />}>
        {({ author, createdAt, message, replaced, diff, contents }) => (
          <>
            <div className="wrap-anywhere -mt-2">
              <p className="text-muted">
                Released by {author} <RelativeTime date={createdAt} />
              </p>
              <p className="whitespace-pre-wrap">{message}</p>
            </div>
            <div className="flex flex-wrap items-center gap-2">
              {replaced && (
                <SegmentedControl
                  label="Show"
                  className="mr-auto"
                  value={view}
                  onValueChange={setView}
                  options={[
                    { value: "diff", label: `Changes from release ${replaced}` },
                    { value: "contents", label: "Contents" },
                  ]}
                />
              )}
              <Button size="sm" disabledReason={readOnly} onClick={() => setDialog("restore")}>
                Restore into the draft
              </Button>
              {number !== live && (
                <Button size="sm" disabledReason={readOnly} onClick={() => setDialog(verb)}>
                  {verb} to this release
                </Button>
              )}
            </div>
            {replaced && view === "diff" ? <ReleaseDiffView diff={diff} /> : <ReleaseDiffView diff={contents} whole />}
          </>
        )}
      </QueryBoundary>
      {dialog === "restore" && <RestoreDialog number={number} onClose={close} />}
      {dialog && dialog !== "restore" && <RollbackDialog to={number} verb={dialog} onClose={close} />}
    </Section>
  );
}

function RestoreDialog({ number, onClose }: { number: number; onClose: () => void }) {
  const { agent, autosave } = useEditor();
  const { setPlace } = usePlace();

  async function restore() {
    await autosave.flush();
    const { deletedSkills } = await client.agents.restoreRelease({ name: agent.name, number });
    const { draft } = await client.agents.get({ name: agent.name });
    if (draft) autosave.receive(draft);
    const description = deletedSkills > 0 && `Left out: ${formatCount(deletedSkills, "deleted skill")}.`;
    toast.success(`Restored release ${number} into the draft`, { description });
    await setPlace({ tab: null, release: null });
  }

  return (
    <ConfirmDialog
      open
      onOpenChange={onClose}
      variant="primary"
      title={`Restore release ${number} into the draft?`}
      description="The draft that it replaces is kept under Earlier drafts. Skills stay pinned as they were released. The live release does not change."
      confirmLabel="Restore"
      onConfirm={restore}
    />
  );
}
