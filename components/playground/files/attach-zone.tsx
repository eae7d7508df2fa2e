import { Paperclip } from "lucide-react";
import { type ClipboardEvent, type ReactNode, useRef } from "react";
import { useDropzone } from "react-dropzone";
import { toast } from "sonner";
import { errorMessage } from "@/components/ui/error-message";
import { IconButton } from "@/components/ui/icon-button";
import type { Attachments } from "./use-unsent-files";

const refuse = (description: string) => toast.error("Not attached", { description });

function attach({ store }: Attachments, files: File[]): void {
  const refusals = files.length > 0 ? store.add(files) : ["There are no files in that."];
  if (refusals.length > 0) refuse(refusals.join(" "));
}

type AttachZoneProps = { attachments: Attachments; children: ReactNode };

/** Takes files dropped anywhere on its children. */
export function AttachZone({ attachments, children }: AttachZoneProps) {
  const { getRootProps, isDragActive } = useDropzone({
    noClick: true,
    noKeyboard: true,
    // The skill editor around a docked playground would add them to its draft.
    noDragEventsBubbling: true,
    onDrop: (files) => attach(attachments, files),
    onError: (error) => refuse(errorMessage(error)),
  });
  return (
    <div {...getRootProps({ className: "relative flex min-h-0 flex-1 flex-col" })}>
      {children}
      {isDragActive && (
        <div className="pointer-events-none absolute inset-1 z-30 flex items-center justify-center rounded-xl border-2 border-accent border-dashed">
          <p className="rounded-lg border bg-raised px-4 py-2 font-medium text-accent shadow-popover">Drop to attach</p>
        </div>
      )}
    </div>
  );
}

export function AttachButton({ attachments }: { attachments: Attachments }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <IconButton size="sm" icon={Paperclip} label="Attach files" onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          if (target.files?.length) attach(attachments, [...target.files]);
          target.value = "";
        }}
      />
    </>
  );
}

export function attachPasted(attachments: Attachments, event: ClipboardEvent): void {
  const { files, types } = event.clipboardData;
  // Office programs put a picture of the copied text beside the text itself.
  if (files.length === 0 || (types.includes("text/plain") && types.includes("text/html"))) return;
  event.preventDefault();
  attach(attachments, [...files]);
}
