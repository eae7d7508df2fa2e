import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { toast } from "sonner";
import { useEditor } from "./editor-context";

/** For a dialog that reads the draft from the server, and so opens only once every edit is there. */
export function useDialogAfterSave(verb: string) {
  const { autosave } = useEditor();
  const [open, setOpen] = useState(false);
  const save = useMutation({
    mutationFn: autosave.flush,
    meta: { keepsQueries: true },
    onSuccess: () => setOpen(true),
    onError: ({ message }) => toast.error(`The draft must be saved to ${verb} it`, { description: message }),
  });
  return { open, close: () => setOpen(false), button: { loading: save.isPending, onClick: () => save.mutate() } };
}
