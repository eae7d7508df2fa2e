import { FileQuestion } from "lucide-react";
import { useMemo, useState } from "react";
import { LeaveGuard } from "@/components/autosave/leave-guard";
import { SaveNotice } from "@/components/autosave/save-state";
import { Button } from "@/components/ui/button";
import { useDocuments } from "@/components/ui/code-editor";
import { EmptyState } from "@/components/ui/empty-state";
import { SplitPanes } from "@/components/ui/split-panes";
import type { Finding } from "@/lib/engine/skill-editing/lint-skill";
import { BehindNotice } from "./behind-notice";
import { type Draft, DraftContext } from "./draft-context";
import { DraftHeader } from "./draft-header";
import { FilePane } from "./file-pane";
import { FilesPane } from "./files-pane";
import { ProblemList } from "./problem-list";
import { RunPane } from "./run-pane";
import { TrialPane } from "./trial-pane";
import { UploadZone } from "./upload-zone";
import { useDraftAutosave } from "./use-draft-autosave";
import { useFindings } from "./use-findings";
import { usePlace } from "./use-place";

export function DraftEditor({ draft }: { draft: Draft }) {
  const { autosave, state } = useDraftAutosave(draft);
  const context = useMemo(() => ({ draft, autosave }), [draft, autosave]);
  const [place, go] = usePlace();
  const documents = useDocuments();
  const findings = useFindings(draft, autosave, state.draft, place.file);
  const [target, setTarget] = useState<Finding>();
  const file = state.draft.find(({ path }) => path === place.file);
  const jump =
    target?.path === place.file
      ? { line: target.line ?? 1, column: target.column, onDone: () => setTarget(undefined) }
      : undefined;

  function jumpTo(finding: Finding) {
    setTarget(finding);
    void go({ file: finding.path });
  }

  const editor = (
    <UploadZone>
      <FilesPane />
      <div className="flex min-h-0 min-w-0 flex-1 flex-col">
        {file ? (
          <FilePane key={`${file.path} ${file.hash}`} {...{ file, documents, findings, jump }} />
        ) : (
          <EmptyState
            icon={FileQuestion}
            title="No such file"
            text={`This draft has no file ${place.file}.`}
            action={<Button onClick={() => go({ file: null })}>Open SKILL.md</Button>}
            className="flex-1"
          />
        )}
        <ProblemList findings={findings} onJump={jumpTo} />
      </div>
    </UploadZone>
  );

  return (
    <DraftContext value={context}>
      <DraftHeader status={state.status} />
      <SaveNotice autosave={autosave} error={state.error} />
      <BehindNotice />
      <SplitPanes
        panes={[
          { id: "draft-files", content: editor, minSize: 320 },
          place.try && {
            id: "draft-trial",
            content: <TrialPane revision={state.revision} />,
            defaultSize: 380,
            minSize: 300,
          },
          place.run && { id: "draft-run", content: <RunPane files={state.draft} />, defaultSize: 380, minSize: 300 },
        ]}
      />
      <LeaveGuard autosave={autosave} />
    </DraftContext>
  );
}
