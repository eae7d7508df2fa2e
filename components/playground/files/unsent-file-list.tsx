import { Paperclip, RotateCw, X } from "lucide-react";
import { cn } from "@/components/ui/cn";
import { formatBytes } from "@/components/ui/format";
import { IconButton } from "@/components/ui/icon-button";
import { ProgressBar } from "@/components/ui/progress-bar";
import type { Attachments } from "./use-unsent-files";

export function UnsentFileList({ attachments, onRemoved }: { attachments: Attachments; onRemoved(): void }) {
  const { files, store } = attachments;
  if (files.length === 0) return null;
  return (
    <ul aria-label="Files to send" className="flex max-h-32 flex-wrap gap-1.5 overflow-y-auto px-2 pt-2">
      {files.map(({ name, size, id, failure }) => (
        <li
          key={name}
          aria-label={name}
          className={cn("min-w-0 max-w-full rounded-lg border bg-subtle pl-2 text-xs", failure && "border-danger/50")}
        >
          <div className="flex items-center gap-1.5">
            <Paperclip className="size-3.5 shrink-0 text-muted" />
            <span title={name} className="truncate">
              {name}
            </span>
            <span className="mr-auto shrink-0 text-muted">{formatBytes(size)}</span>
            {!id && !failure && <ProgressBar label={`Uploading ${name}`} className="w-10 shrink-0" />}
            {failure && store.canRetry(name) && (
              <IconButton size="sm" icon={RotateCw} label={`Try ${name} again`} onClick={() => store.retry(name)} />
            )}
            <IconButton
              size="sm"
              icon={X}
              label={`Remove ${name}`}
              onClick={() => {
                store.remove(name);
                onRemoved();
              }}
            />
          </div>
          {failure && (
            <p role="alert" className="wrap-anywhere pr-2 pb-1.5 text-danger">
              Not uploaded. {failure}
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}
