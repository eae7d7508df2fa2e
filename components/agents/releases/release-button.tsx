import { Button } from "@/components/ui/button";
import { type Editor, useEditor } from "../editor/editor-context";
import { useDialogAfterSave } from "../editor/use-dialog-after-save";
import { ReleaseDialog } from "./release-dialog";

export const draftIsLive = ({ check, state }: Editor) =>
  check.isLive && state.status === "saved" && check.revision === state.revision;

export function ReleaseButton({ label = "Release" }: { label?: string }) {
  const editor = useEditor();
  const { agent, state, readOnly } = editor;
  const dialog = useDialogAfterSave("release");
  const reason =
    readOnly ||
    (Boolean(state.error) && "The draft is not saved.") ||
    (draftIsLive(editor) && `Nothing has changed since release ${agent.liveRelease}.`);
  return (
    <>
      <Button variant="primary" disabledReason={reason} {...dialog.button}>
        {label}
      </Button>
      {dialog.open && <ReleaseDialog onClose={dialog.close} />}
    </>
  );
}
