import { useQueryClient } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { api, client } from "@/components/shell/api";
import { nameSchema } from "@/lib/features/field-schemas";
import { NameDialog } from "../name-dialog";

/** No source's name has a space. */
export const NEW_SOURCE = { value: "new source", label: "New source…", icon: Plus };

type NewSourceDialogProps = { defaultName?: string; onCreated: (source: string) => void; onClose: () => void };

export function NewSourceDialog({ defaultName, onCreated, onClose }: NewSourceDialogProps) {
  const queryClient = useQueryClient();
  async function create(name: string) {
    await client.knowledge.create({ name });
    onCreated(name);
    void queryClient.invalidateQueries({ queryKey: api.knowledge.key() });
    void queryClient.invalidateQueries({ queryKey: api.agents.check.key() });
  }
  return (
    <NameDialog
      title="New knowledge source"
      hint="It starts empty. The card then links to where you add its documents."
      submitLabel="Create"
      defaultName={defaultName}
      schema={nameSchema}
      onSubmit={create}
      onClose={onClose}
    />
  );
}
