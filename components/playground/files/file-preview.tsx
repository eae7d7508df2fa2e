import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "@/components/shell/api";
import { RASTER_IMAGE, RENDERED_BYTES, SVG_IMAGE } from "@/components/skills/file-kinds";
import { cn } from "@/components/ui/cn";
import { CodeBlock } from "@/components/ui/code-block";
import { errorMessage } from "@/components/ui/error-message";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Skeleton, SkeletonRows } from "@/components/ui/skeleton";
import { downloadHref, type RunFile } from "./run-files";

const GLIMPSE = { lines: 6, characters: 600 };
const NO_PREVIEW = {
  binary: "There is no preview for this kind of file. Download it to open it.",
  "too-large": "This file is too large to preview. Download it to open it.",
};

const useText = ({ runId, hash }: RunFile, enabled = true) =>
  useQuery(api.runs.readFile.queryOptions({ input: { id: runId, hash }, staleTime: "static", enabled }));

/** In an image, and only there, an SVG can run no script and load nothing. */
const svgAddress = (text: string) => `data:image/svg+xml,${encodeURIComponent(text.toWellFormed())}`;

/** The little that the chat shows unasked. */
export function FileGlimpse({ file }: { file: RunFile }) {
  const raster = RASTER_IMAGE.test(file.path);
  const { data, error, isLoading } = useText(file, !raster && file.size > 0 && file.size <= RENDERED_BYTES);
  const picture = (src: string) => <Picture src={src} path={file.path} className="max-h-56 border-t" />;
  if (raster) return picture(downloadHref(file));
  if (isLoading) return <Skeleton className="m-2 h-10" />;
  if (error) return <p className="border-t px-2.5 py-1.5 text-danger text-xs">No preview. {errorMessage(error)}</p>;
  if (data?.kind !== "text") return null;
  if (SVG_IMAGE.test(file.path)) return picture(svgAddress(data.text));
  const whole = data.text.trimEnd();
  const start = whole.slice(0, GLIMPSE.characters).split("\n", GLIMPSE.lines).join("\n");
  return (
    <pre className="overflow-hidden text-ellipsis border-t bg-subtle px-2.5 py-1.5 font-mono text-xs leading-5">
      {start.length < whole.length ? `${start} …` : start}
    </pre>
  );
}

export function FilePreview({ file }: { file: RunFile }) {
  const raster = RASTER_IMAGE.test(file.path);
  const query = useText(file, !raster);
  const picture = (src: string) => <Picture src={src} path={file.path} className="max-h-[60dvh] rounded-lg border" />;
  if (raster) return picture(downloadHref(file));
  return (
    <QueryBoundary query={query} skeleton={<SkeletonRows rows={3} />}>
      {(view) => {
        if (view.kind !== "text") return <p className="text-muted">{NO_PREVIEW[view.kind]}</p>;
        if (view.text === "") return <p className="text-muted">This file is empty.</p>;
        if (SVG_IMAGE.test(file.path)) return picture(svgAddress(view.text));
        const title =
          view.text.length > RENDERED_BYTES ? "The start of the file. Download it for the rest." : undefined;
        return <CodeBlock title={title} code={view.text.slice(0, RENDERED_BYTES)} className="max-h-[60dvh]" />;
      }}
    </QueryBoundary>
  );
}

function Picture({ src, path, className }: { src: string; path: string; className: string }) {
  const [broken, setBroken] = useState(false);
  if (broken)
    return <p className={cn("px-2.5 py-1.5 text-muted text-xs", className)}>This image could not be shown.</p>;
  return (
    // White in both themes, since a chart is mostly dark lines on nothing.
    <div className={cn("flex justify-center bg-[white] p-2", className)}>
      {/* biome-ignore lint/performance/noImgElement: Next's optimizer would fetch it without the reader's sign-in. */}
      <img src={src} alt={path} onError={() => setBroken(true)} className="min-w-0 object-scale-down" />
    </div>
  );
}
