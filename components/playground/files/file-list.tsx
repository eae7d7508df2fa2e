import { File, Image } from "lucide-react";
import { useState } from "react";
import { RASTER_IMAGE, SVG_IMAGE } from "@/components/skills/file-kinds";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Dialog } from "@/components/ui/dialog";
import { formatBytes, formatNumber } from "@/components/ui/format";
import { DownloadButton } from "./download-button";
import { FileGlimpse, FilePreview } from "./file-preview";
import type { RunFile } from "./run-files";

const SHOWN_AT_FIRST = { cards: 4, rows: 10 };

type FileListProps = { label: string; files: RunFile[]; look: "cards" | "rows"; className?: string };

/** Cards show a glimpse of the first few files. Any file opens in a dialog. */
export function FileList({ label, files, look, className }: FileListProps) {
  const [all, setAll] = useState(false);
  const [opened, setOpened] = useState<RunFile>();
  const few = SHOWN_AT_FIRST[look];
  const cards = look === "cards";
  return (
    <div className={cn("@container min-w-0", className)}>
      <ul
        aria-label={label}
        className={cn(cards && "grid items-start gap-1.5", cards && files.length > 1 && "@md:grid-cols-2")}
      >
        {(all ? files : files.slice(0, few)).map((file, index) => {
          const Icon = RASTER_IMAGE.test(file.path) || SVG_IMAGE.test(file.path) ? Image : File;
          return (
            <li
              key={`${file.path} ${file.hash}`}
              aria-label={file.path}
              className={cn("min-w-0", cards && "overflow-hidden rounded-lg border")}
            >
              <div className={cn("flex items-center gap-1.5", cards && "py-0.5 pr-0.5 pl-2.5")}>
                <Icon className="size-3.5 shrink-0 text-muted" />
                <button
                  type="button"
                  title={file.path}
                  aria-label={`Preview ${file.path}`}
                  onClick={() => setOpened(file)}
                  className="min-w-0 flex-1 truncate py-1 text-left hover:underline"
                >
                  {file.path}
                </button>
                <span className="shrink-0 text-muted text-xs">{formatBytes(file.size)}</span>
                <DownloadButton
                  file={file}
                  size="sm"
                  variant="ghost"
                  tooltip="Download"
                  aria-label={`Download ${file.path}`}
                  className="w-7 px-0"
                />
              </div>
              {cards && index < few && <FileGlimpse file={file} />}
            </li>
          );
        })}
      </ul>
      {files.length > few && (
        <Button size="sm" variant="ghost" className="mt-1" onClick={() => setAll(!all)}>
          {all ? "Show fewer" : `Show all ${formatNumber(files.length)} files`}
        </Button>
      )}
      {opened && (
        <Dialog
          open
          size="xl"
          onOpenChange={() => setOpened(undefined)}
          title={opened.path}
          description={formatBytes(opened.size)}
          footer={<DownloadButton file={opened}>Download</DownloadButton>}
        >
          <FilePreview file={opened} />
        </Dialog>
      )}
    </div>
  );
}
