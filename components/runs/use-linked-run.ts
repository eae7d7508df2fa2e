import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { lastSeqOf, type Run, statusOf, withEvent } from "@/components/playground/run";
import { api, client } from "@/components/shell/api";

const REFRESH_MILLISECONDS = 2000;

/** What is known of a run, and its events as they come. */
export function useLinkedRun(id: string) {
  const queryClient = useQueryClient();
  const queryKey = ["linked run", id];
  const about = useQuery(api.runs.get.queryOptions({ input: { id } }));
  const log = useQuery({
    queryKey,
    enabled: about.isSuccess,
    // Retention may change a finished run, so the next visit reads it from the start.
    gcTime: 0,
    structuralSharing: false,
    async queryFn({ signal }) {
      let run = queryClient.getQueryData<Run>(queryKey) ?? { id, events: [] };
      for await (const event of await client.runs.watch({ id }, { signal, lastEventId: String(lastSeqOf(run)) })) {
        run = withEvent(run, event);
        queryClient.setQueryData(queryKey, run);
      }
      return run;
    },
    // A stream ends when its run waits or its connection drops. The call may be answered elsewhere.
    refetchInterval: ({ state: { data } }) =>
      data !== undefined && ["running", "waiting"].includes(statusOf(data)) && REFRESH_MILLISECONDS,
  });

  const status = log.data && statusOf(log.data);
  const outdated = about.data !== undefined && status !== undefined && about.data.status !== status;
  const { refetch } = about;
  useEffect(() => {
    if (outdated && status !== "running") void refetch();
  }, [outdated, status, refetch]);

  return { about, log, status };
}
