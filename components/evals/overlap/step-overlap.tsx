import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api } from "@/components/shell/api";
import type { Inputs } from "@/lib/api/client";
import { OverlapNotice } from "./overlap-notice";

type StepOverlapProps = Inputs["overlap"]["inStep"] & {
  /** Changes when the step's skills do. */
  rivals?: unknown;
};

/** For a skill in a step of an agent's draft, whether it is attached yet or not. */
export function StepOverlap({ rivals, ...input }: StepOverlapProps) {
  const query = useQuery(
    api.overlap.inStep.queryOptions({
      input,
      queryKey: [...api.overlap.inStep.queryKey({ input }), rivals],
      placeholderData: keepPreviousData,
      gcTime: 0,
    }),
  );
  return <OverlapNotice query={query} />;
}
