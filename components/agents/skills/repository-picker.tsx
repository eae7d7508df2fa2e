import { useQuery } from "@tanstack/react-query";
import { FolderPlus } from "lucide-react";
import { api } from "@/components/shell/api";
import { needsPermission } from "@/components/shell/needs-permission";
import { Button } from "@/components/ui/button";
import { formatCount } from "@/components/ui/format";
import { Picker } from "@/components/ui/picker";
import { repositoryIn } from "@/lib/features/agents/whole-repository";
import { useEditor, useStep } from "../editor/editor-context";

export function RepositoryPicker({ onPick }: { onPick: (repositoryId: string) => void }) {
  const { readOnly } = useEditor();
  const attached = new Set(useStep().step.skills.map(({ ref }) => repositoryIn(ref)));
  const found = useQuery(api.repositories.list.queryOptions({ enabled: !readOnly }));
  return (
    <Picker
      trigger={
        <Button variant="ghost" icon={FolderPlus} disabledReason={readOnly}>
          Whole repository
        </Button>
      }
      align="end"
      searchLabel="Search repositories"
      loading={found.isFetching}
      error={found.error}
      items={(found.data?.items ?? []).map(({ id, name, skillCount, permissions }) => ({
        value: id,
        label: name,
        meta: formatCount(skillCount, "skill"),
        disabledReason: attached.has(id) ? "Already attached." : needsPermission(permissions, "use", "repository"),
      }))}
      onSelect={onPick}
      empty="No repository matches."
    />
  );
}
