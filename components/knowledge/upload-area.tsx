import { Upload as UploadIcon } from "lucide-react";
import { useDropzone } from "react-dropzone";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { formatBytes, formatCount } from "@/components/ui/format";
import { Section } from "@/components/ui/section";
import { Status } from "@/components/ui/status";
import { DOCUMENT_LIMITS } from "@/lib/engine/documents/document-limits";
import { isWaiting, type Upload, type useUploads } from "./use-uploads";

const OUTCOMES = { added: "Added", replaced: "Replaced", unchanged: "Unchanged" };

export function UploadArea({
  locked,
  uploads,
  add,
  clear,
}: ReturnType<typeof useUploads> & { locked: string | false }) {
  const { getRootProps, getInputProps, isDragActive, open } = useDropzone({
    noClick: true,
    noKeyboard: true,
    disabled: Boolean(locked),
    onDrop: add,
    onError: (error) => toast.error(`The dropped files could not be read: ${error.message}`),
  });
  const frame = "flex flex-col items-center gap-2 rounded-xl border border-border-strong border-dashed p-6 text-center";
  const refused = uploads.filter(({ failure }) => failure).length;
  const waiting = uploads.filter(isWaiting).length;
  const progress = `${uploads.length - waiting - refused} of ${formatCount(uploads.length, "file")} uploaded`;
  return (
    <>
      <div {...getRootProps({ className: cn(frame, isDragActive && "border-accent bg-accent-soft") })}>
        <input {...getInputProps({ "aria-hidden": true })} />
        <p className="font-medium">{locked ? "Its managers add documents" : "Drop files or folders here"}</p>
        <p className="text-muted">
          Markdown, text, CSV, HTML or PDF, up to {formatBytes(DOCUMENT_LIMITS.bytes)} each. A file replaces the
          document of its name.
        </p>
        <Button variant="primary" icon={UploadIcon} disabledReason={locked} onClick={open}>
          Choose files
        </Button>
      </div>
      {uploads.length > 0 && (
        <Section
          title="Uploads"
          description={<span role="status">{refused > 0 ? `${progress}, ${refused} refused` : progress}</span>}
          actions={waiting === 0 && <Button onClick={clear}>Dismiss</Button>}
        >
          <ul className="max-h-80 divide-y overflow-y-auto rounded-lg border">
            {uploads
              .toSorted((a, b) => Number(Boolean(b.failure)) - Number(Boolean(a.failure)))
              .map((upload) => (
                <UploadRow key={upload.id} {...upload} />
              ))}
          </ul>
        </Section>
      )}
    </>
  );
}

function UploadRow({ name, result, failure }: Upload) {
  const note = failure ?? result?.warnings.join(" ");
  return (
    <li aria-label={name} className="px-3 py-2">
      <div className="flex items-center justify-between gap-3">
        <span className="truncate">{name}</span>
        {result && <Status tone={note ? "warning" : "success"}>{OUTCOMES[result.outcome]}</Status>}
        {failure && <Status tone="danger">Refused</Status>}
        {!result && !failure && <Status busy>Uploading</Status>}
      </div>
      {note && <p className="wrap-anywhere text-muted">{note}</p>}
    </li>
  );
}
