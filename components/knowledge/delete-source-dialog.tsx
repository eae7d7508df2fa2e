import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { api } from "@/components/shell/api";
import { UsedBy } from "@/components/shell/used-by";
import { Callout } from "@/components/ui/callout";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { formatCount } from "@/components/ui/format";
import type { Source } from "./source";

export function DeleteSourceDialog({ source, onClose }: { source: Source; onClose(): void }) {
  const { name, documents, usedBy } = source;
  const router = useRouter();
  const queryClient = useQueryClient();
  // A refetch would say "not found" before the list opens.
  const remove = useMutation(api.knowledge.delete.mutationOptions({ meta: { keepsQueries: true } }));
  return (
    <ConfirmDialog
      open
      onOpenChange={onClose}
      title={`Delete ${name}?`}
      description={`It is deleted for good, with its ${formatCount(documents.length, "document")}.`}
      confirmLabel="Delete source"
      onConfirm={async () => {
        await remove.mutateAsync({ name });
        queryClient.removeQueries({ queryKey: api.knowledge.key() });
        router.replace("/knowledge");
      }}
    >
      {usedBy.length > 0 ? (
        <Callout tone="warning" title="These agents will lose the skills that search it">
          <UsedBy agents={usedBy} />
        </Callout>
      ) : (
        <p>No agent that you can see uses it.</p>
      )}
    </ConfirmDialog>
  );
}
