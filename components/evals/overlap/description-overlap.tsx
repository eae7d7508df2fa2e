import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api } from "@/components/shell/api";
import { useSettled } from "@/components/ui/use-settled";
import { OverlapNotice } from "./overlap-notice";

type DescriptionOverlapProps = { id?: string; name: string; description: string };

/** For a description as it is being typed. */
export function DescriptionOverlap({ id, name, description }: DescriptionOverlapProps) {
  const input = { id, name: useSettled(name), description: useSettled(description) };
  const query = useQuery(api.overlap.inCatalog.queryOptions({ input, placeholderData: keepPreviousData, gcTime: 0 }));
  return <OverlapNotice query={query} />;
}
