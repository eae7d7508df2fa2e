import { useQuery } from "@tanstack/react-query";
import { api } from "@/components/shell/api";
import { formatCount } from "@/components/ui/format";

/** The knowledge sources that this person may use, and `picker`, which lists them in a Picker. */
export function useSources(enabled = true) {
  const { data, isPending, error } = useQuery(api.knowledge.list.queryOptions({ enabled }));
  const sources = data?.items ?? [];
  const items = sources.map(({ name, description, documents }) => ({
    value: name,
    label: name,
    description: description || undefined,
    meta: formatCount(documents, "document"),
  }));
  return {
    sources,
    loaded: Boolean(data),
    picker: { items, loading: isPending, error, searchLabel: "Search sources" },
  };
}
