import { Columns2, RotateCcw } from "lucide-react";
import { ShareRunButton } from "@/components/runs/share-run-button";
import { IconButton } from "@/components/ui/icon-button";
import { messageOf, type Run, statusOf } from "./run";
import { RunUsage } from "./run-usage";
import type { Rerun } from "./use-chat";

/** Keep one object across renders, so that earlier runs are not drawn again while a reply streams. */
export interface RunActions {
  tests: boolean;
  rerun?(input: Rerun): Promise<void>;
  ask?(dialog: "rerun" | "compare", run: Run): void;
}

export function RunFooter({ run, actions: { tests, ask } }: { run: Run; actions: RunActions }) {
  if (statusOf(run) === "running") return null;
  return (
    <div className="-mt-1 flex items-center gap-x-2">
      {tests && <RunUsage run={run} />}
      <div className="ml-auto flex shrink-0 items-center">
        {ask && messageOf(run) !== undefined && (
          <>
            <IconButton
              size="sm"
              icon={RotateCcw}
              label="Rerun on another version or model"
              onClick={() => ask("rerun", run)}
            />
            <IconButton size="sm" icon={Columns2} label="Compare from here" onClick={() => ask("compare", run)} />
          </>
        )}
        <ShareRunButton runId={run.id} />
      </div>
    </div>
  );
}
