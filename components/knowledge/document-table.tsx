import { useMutation } from "@tanstack/react-query";
import { Download, Trash2 } from "lucide-react";
import { useQueryState } from "nuqs";
import { useState } from "react";
import { api } from "@/components/shell/api";
import { handleText } from "@/components/shell/handle-text";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { formatBytes, formatNumber } from "@/components/ui/format";
import { IconButton } from "@/components/ui/icon-button";
import { RelativeTime } from "@/components/ui/relative-time";
import { Cell, HeadCell, Row, Table, TableBody, TableHead } from "@/components/ui/table";
import { PassagesSheet } from "./passages-sheet";
import { downloadHref, type Source, whyLocked } from "./source";

export function DocumentTable({ source }: { source: Source }) {
  const [opened, setOpened] = useQueryState("document");
  const [deleting, setDeleting] = useState<string>();
  const remove = useMutation(api.knowledge.deleteDocument.mutationOptions());
  if (source.documents.length === 0) return <p className="text-center text-muted">No documents yet.</p>;
  return (
    <div className="overflow-clip rounded-lg border">
      <Table label="Documents">
        <TableHead>
          <HeadCell>Name</HeadCell>
          <HeadCell className="w-20 max-sm:hidden">Passages</HeadCell>
          <HeadCell className="w-24 max-sm:hidden">Size</HeadCell>
          <HeadCell className="w-48 max-lg:hidden">Uploaded</HeadCell>
          <HeadCell className="w-24">
            <span className="sr-only">Actions</span>
          </HeadCell>
        </TableHead>
        <TableBody>
          {source.documents.map(({ name, passageCount, size, uploadedAt, author, warnings }) => (
            <Row key={name} selected={name === opened}>
              <Cell>
                <button
                  type="button"
                  className="block max-w-full truncate font-medium hover:underline"
                  onClick={() => setOpened(name)}
                >
                  {name}
                </button>
                {warnings.length > 0 && <p className="whitespace-normal text-warning text-xs">{warnings.join(" ")}</p>}
              </Cell>
              <Cell className="tabular-nums max-sm:hidden">{formatNumber(passageCount)}</Cell>
              <Cell className="tabular-nums max-sm:hidden">{formatBytes(size)}</Cell>
              <Cell className="text-muted max-lg:hidden">
                <RelativeTime date={uploadedAt} />
                <p className="truncate text-xs">{handleText(author)}</p>
              </Cell>
              <Cell>
                <div className="flex justify-end gap-1">
                  <IconButton asChild icon={Download} label={`Download ${name}`}>
                    <a href={downloadHref(source.name, name)} download>
                      <span className="sr-only">Download {name}</span>
                    </a>
                  </IconButton>
                  <IconButton
                    icon={Trash2}
                    label={`Delete ${name}`}
                    disabledReason={whyLocked(source)}
                    onClick={() => setDeleting(name)}
                  />
                </div>
              </Cell>
            </Row>
          ))}
        </TableBody>
      </Table>
      {opened && <PassagesSheet name={source.name} document={opened} onClose={() => setOpened(null)} />}
      {deleting && (
        <ConfirmDialog
          open
          onOpenChange={() => setDeleting(undefined)}
          title={`Delete ${deleting}?`}
          description="It is deleted for good. Searches no longer find it, those of live agents too."
          confirmLabel="Delete document"
          onConfirm={() => remove.mutateAsync({ name: source.name, document: deleting })}
        />
      )}
    </div>
  );
}
