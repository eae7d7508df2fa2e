import { Eye, PanelRight, Users } from "lucide-react";
import Link from "next/link";
import { accessPath } from "@/components/access/access-words";
import { SaveStatus } from "@/components/autosave/save-state";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { IconButton } from "@/components/ui/icon-button";
import { PageHeader } from "@/components/ui/page-header";
import { draftIsLive, ReleaseButton } from "../releases/release-button";
import { AgentMenu } from "./agent-menu";
import { useEditor } from "./editor-context";
import { PreviewDialog } from "./preview-dialog";
import { ProblemsMenu } from "./problems-menu";
import { useDialogAfterSave } from "./use-dialog-after-save";

type EditorHeaderProps = { step: string; docked: boolean; onDockedChange: (docked: boolean) => void };

export function EditorHeader({ step, docked, onDockedChange }: EditorHeaderProps) {
  const editor = useEditor();
  const { agent, check, state, readOnly } = editor;
  return (
    <PageHeader
      breadcrumb={[{ label: "Agents", href: "/agents" }, { label: agent.name }]}
      badges={
        <>
          {agent.liveRelease === null ? (
            <Badge>Not released</Badge>
          ) : (
            <>
              <Badge tone={check.liveProblems.length > 0 ? "neutral" : "success"}>
                Release {agent.liveRelease} live
              </Badge>
              {!draftIsLive(editor) && <Badge tone="warning">Draft differs</Badge>}
            </>
          )}
          <ProblemsMenu />
        </>
      }
      actions={
        <>
          {readOnly ? <Badge title={readOnly}>Read-only</Badge> : <SaveStatus status={state.status} />}
          {!agent.trialOfId && (
            <Button asChild icon={Users}>
              <Link href={accessPath("agent", agent.id)}>
                <span className="max-sm:sr-only">Access</span>
              </Link>
            </Button>
          )}
          <PreviewButton step={step} />
          <ReleaseButton />
          <IconButton
            icon={PanelRight}
            label={docked ? "Hide playground" : "Show playground"}
            onClick={() => onDockedChange(!docked)}
          />
          <AgentMenu />
        </>
      }
    />
  );
}

function PreviewButton({ step }: { step: string }) {
  const dialog = useDialogAfterSave("preview");
  return (
    <>
      <Button icon={Eye} {...dialog.button}>
        <span className="max-sm:sr-only">Preview</span>
      </Button>
      {dialog.open && <PreviewDialog step={step} onClose={dialog.close} />}
    </>
  );
}
