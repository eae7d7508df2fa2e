import { Disclosure } from "@/components/ui/disclosure";
import { formatCount } from "@/components/ui/format";
import type { Run } from "../run";
import { FileList } from "./file-list";
import { workFolderOf } from "./run-files";

/** Takes no room until the conversation has a file. */
export function WorkFolder({ runs, folded = false }: { runs: Run[]; folded?: boolean }) {
  const files = workFolderOf(runs);
  if (files.length === 0) return null;
  return (
    <section aria-label="Work folder" className="max-h-[30vh] shrink-0 overflow-y-auto border-b px-4 py-1">
      <Disclosure title="Work folder" meta={formatCount(files.length, "file")} defaultOpen={!folded}>
        <FileList label="Files now" files={files} look="rows" />
      </Disclosure>
    </section>
  );
}
