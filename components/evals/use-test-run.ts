import { skipToken, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { api } from "@/components/shell/api";
import type { Outputs } from "@/lib/api/client";

export type TestRun = Outputs["tests"]["get"];

/** A `refetchInterval` for whatever shows a run. */
export const whileRunning = (run: Pick<TestRun, "status"> | undefined) => run?.status === "running" && 700;

/** Follows a run to its end, and then refreshes the page, whose results and gates depend on it. */
export function useTestRun(id: string | null | undefined) {
  const queryClient = useQueryClient();
  const query = useQuery(
    api.tests.get.queryOptions({
      input: id ? { id } : skipToken,
      refetchInterval: ({ state }) => whileRunning(state.data),
    }),
  );
  const ended = query.data && query.data.status !== "running" ? query.data.id : null;
  const refreshedFor = useRef<string>(null);
  useEffect(() => {
    if (ended === null || refreshedFor.current === ended) return;
    refreshedFor.current = ended;
    void queryClient.invalidateQueries();
  }, [ended, queryClient]);
  return query;
}
