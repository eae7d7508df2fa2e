import { Download } from "lucide-react";
import { RASTER_IMAGE } from "@/components/skills/file-kinds";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { CodeBlock } from "@/components/ui/code-block";
import { formatBytes, formatDuration } from "@/components/ui/format";
import { Status } from "@/components/ui/status";
import type { Outputs } from "@/lib/api/client";

type Result = Outputs["scripts"]["runDraft"];

export function ScriptOutput({ exitCode, milliseconds, problems, stdout, stderr, files }: Result) {
  return (
    <section aria-label="Result" className="space-y-3">
      <p className="flex items-center gap-3 text-muted text-xs">
        <Status tone={exitCode === 0 ? "success" : "danger"}>
          {exitCode === null ? "Ended" : `Exit code ${exitCode}`}
        </Status>
        {formatDuration(milliseconds)}
      </p>
      {[...new Set(problems)].map((problem) => (
        <Callout key={problem} tone="warning">
          {problem}
        </Callout>
      ))}
      {stdout && <CodeBlock title="stdout" code={stdout} className="max-h-96" />}
      {stderr && <CodeBlock title="stderr" code={stderr} className="max-h-96" />}
      {!stdout && !stderr && <p className="text-muted">It printed nothing.</p>}
      {files.length > 0 && (
        <ul aria-label="Files written" className="divide-y rounded-lg border">
          {files.map((file) => (
            <WrittenFile key={file.path} {...file} />
          ))}
        </ul>
      )}
    </section>
  );
}

function WrittenFile({ path, size, base64 }: Result["files"][number]) {
  // Never the file's own type, so that no page that a script wrote can be opened as one.
  const href = `data:application/octet-stream;base64,${base64}`;
  return (
    <li className="space-y-2 px-3 py-1.5">
      <div className="flex min-h-7 items-center gap-2 text-xs">
        <span title={path} className="truncate font-mono">
          {path}
        </span>
        <span className="mr-auto shrink-0 text-muted">{formatBytes(size)}</span>
        {base64 === null ? (
          <span className="shrink-0 text-muted">Too large to download here</span>
        ) : (
          <Button asChild variant="ghost" size="sm" icon={Download}>
            <a href={href} download={path.split("/").at(-1)}>
              Download
            </a>
          </Button>
        )}
      </div>
      {/* biome-ignore lint/performance/noImgElement: The image is in the page already. */}
      {base64 && RASTER_IMAGE.test(path) && <img src={href} alt={path} className="max-h-64 max-w-full pb-1.5" />}
    </li>
  );
}
