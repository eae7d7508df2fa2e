import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import type { Stored } from "@/components/autosave/autosave";
import { LeaveGuard } from "@/components/autosave/leave-guard";
import { SaveNotice } from "@/components/autosave/save-state";
import { DockedPlayground } from "@/components/playground/docked-playground";
import { api } from "@/components/shell/api";
import { needsPermission } from "@/components/shell/needs-permission";
import { useMe } from "@/components/shell/studio-providers";
import { SplitPanes } from "@/components/ui/split-panes";
import { Tabs } from "@/components/ui/tabs";
import { useNarrow } from "@/components/ui/use-narrow";
import type { AgentDefinition } from "@/lib/features/agents/agent-definition";
import { ReleasesTab } from "../releases/releases-tab";
import { AccessNotices } from "./access-notices";
import { DetailsForm } from "./details-form";
import { type Editor, EditorContext } from "./editor-context";
import { EditorHeader } from "./editor-header";
import { StepForm } from "./step-form";
import { StepList } from "./step-list";
import { useAgentAutosave } from "./use-agent-autosave";
import { usePlace } from "./use-place";

const ROOM_TO_DOCK = 1200;

const TABS = [
  { value: "draft", label: "Draft" },
  { value: "releases", label: "Releases" },
] as const;

type AgentEditorProps = Pick<Editor, "agent" | "check" | "integrations"> & { stored: Stored<AgentDefinition> };

export function AgentEditor({ agent, stored, check, integrations }: AgentEditorProps) {
  const { autosave, state } = useAgentAutosave(agent, stored);
  const place = usePlace();
  const narrow = useNarrow(ROOM_TO_DOCK);
  const [docked = !narrow, setDocked] = useState<boolean>();
  useCatchUp(state.revision, check.revision);

  const { steps } = state.draft;
  const step = steps.find(({ name }) => name === place.step) ?? steps[0];
  const { viewedBy } = useMe();
  if (!step) return null;
  const readOnly = viewedBy
    ? "You are viewing the studio as someone else."
    : needsPermission(agent.permissions, "edit", "agent");

  const form = (
    <div className="@container/editor flex min-h-0 flex-1 flex-col">
      <div className="flex min-h-0 flex-1 @max-xl/editor:flex-col">
        <StepList selected={place.details ? null : step.name} />
        <div key={place.details ? "" : step.name} className="@container relative min-w-0 flex-1 overflow-y-auto">
          <div className="mx-auto flex max-w-3xl flex-col gap-7 p-5 pb-16">
            {place.details ? <DetailsForm /> : <StepForm step={step} />}
          </div>
        </div>
      </div>
    </div>
  );
  const playground = (
    <DockedPlayground
      agent={agent.name}
      draftRevision={state.revision}
      beforeSend={async () => void (await autosave.flush())}
    />
  );

  return (
    <EditorContext value={{ agent, autosave, state, check, integrations, readOnly }}>
      <EditorHeader step={step.name} docked={docked} onDockedChange={setDocked} />
      <SaveNotice autosave={autosave} error={state.error} />
      <AccessNotices />
      <Tabs label="Agent" value={place.tab} onValueChange={(tab) => place.setPlace({ tab, release: null })} tabs={TABS}>
        {place.tab === "releases" ? (
          <ReleasesTab />
        ) : (
          <SplitPanes
            panes={[
              { id: "agent-form", content: form, minSize: 320 },
              docked && { id: "agent-playground", content: playground, defaultSize: 400, minSize: 300 },
            ]}
          />
        )}
      </Tabs>
      <LeaveGuard autosave={autosave} />
    </EditorContext>
  );
}

/** Fetches whichever is behind: the check after a save, or the draft after a change made elsewhere. */
function useCatchUp(edited: number, checked: number) {
  const queryClient = useQueryClient();
  useEffect(() => {
    if (edited === checked) return;
    void queryClient.invalidateQueries({ queryKey: edited > checked ? api.agents.check.key() : api.agents.get.key() });
  }, [edited, checked, queryClient]);
}
