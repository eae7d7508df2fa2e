import { useQuery } from "@tanstack/react-query";
import { Download, FileWarning, Terminal } from "lucide-react";
import { useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { formatBytes } from "@/components/ui/format";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { SkeletonRows } from "@/components/ui/skeleton";
import { mayBeScript } from "@/lib/engine/sandbox/script-language";
import { MANIFEST } from "@/lib/engine/skill-format/parse-manifest";
import { FileImage } from "../file-image";
import { MARKDOWN, RASTER_IMAGE } from "../file-kinds";
import { draftFileHref } from "./draft-address";
import { useDraft } from "./draft-context";
import { storedFileQuery } from "./stored-file";
import { type OpenFile, TextViews } from "./text-views";
import { usePlace } from "./use-place";

const VIEWS = [
  { value: "form", label: "Form" },
  { value: "source", label: "Source" },
  { value: "preview", label: "Preview" },
] as const;
const NOTE = "shrink-0 rounded-none border-x-0 border-t-0 px-5";

export function FilePane(props: OpenFile) {
  const { path, hash = "", size, text, executable } = props.file;
  const { draft } = useDraft();
  const [place, go] = usePlace();
  const [broken, setBroken] = useState(false);
  const image = text === undefined && RASTER_IMAGE.test(path) && !broken;
  const stored = useQuery({ ...storedFileQuery(draft.id, hash), enabled: text === undefined && !image });
  const content =
    text === undefined ? stored : { ...stored, error: null, data: { kind: "text", text, encoding: "utf-8" } as const };
  const readOnly = content.data?.encoding === "unknown";
  const views = VIEWS.filter(({ value }) =>
    value === "form" ? path === MANIFEST && !readOnly : value === "source" || MARKDOWN.test(path),
  );
  const view = views.find(({ value }) => value === place.view)?.value ?? "source";
  const href = draftFileHref(draft.id, hash, path);

  return (
    <section aria-label={path} className="flex min-h-0 flex-1 flex-col">
      <div className="flex h-11 shrink-0 items-center gap-2 border-b pr-3 pl-5">
        <h2 title={path} className="truncate font-medium font-mono text-xs">
          {path}
        </h2>
        <span className="mr-auto shrink-0 text-muted text-xs">{formatBytes(size)}</span>
        {executable && <Badge>Executable</Badge>}
        {mayBeScript(props.file) && !place.run && (
          <Button size="sm" icon={Terminal} onClick={() => go({ run: true, try: false })}>
            Run script
          </Button>
        )}
        {views.length > 1 && (
          <SegmentedControl label="View" options={views} value={view} onValueChange={(view) => go({ view })} />
        )}
        {(image || readOnly || (content.data && content.data.kind !== "text")) && (
          <Button asChild variant="ghost" size="sm" icon={Download}>
            <a href={href} download>
              Download
            </a>
          </Button>
        )}
      </div>
      {readOnly && (
        <Callout tone="warning" title="Read-only" className={NOTE}>
          This file is neither UTF-8 nor UTF-16, so an edit would garble it. Convert it to UTF-8 and upload it again.
        </Callout>
      )}
      {content.data?.encoding === "utf-16" && (
        <Callout tone="neutral" className={NOTE}>
          This file is UTF-16. Editing it saves it as UTF-8.
        </Callout>
      )}
      {image ? (
        <FileImage href={href} path={path} onError={() => setBroken(true)} />
      ) : (
        <QueryBoundary query={content} skeleton={<SkeletonRows className="divide-y-0" />}>
          {(file) =>
            file.kind === "text" ? (
              <TextViews {...props} text={file.text} view={view} readOnly={readOnly} />
            ) : (
              <EmptyState
                icon={FileWarning}
                title={file.kind === "binary" ? "This is a binary file" : "This file is too large to show"}
                text="Download it to see what it holds, or upload another in its place."
              />
            )
          }
        </QueryBoundary>
      )}
    </section>
  );
}
