import { useQuery } from "@tanstack/react-query";
import { api } from "@/components/shell/api";

const WHILE_RUNNING_MS = 1000;

export function useGate(skillId: string, version: number) {
  return useQuery(
    api.gates.ofVersion.queryOptions({
      input: { ref: `${skillId}@${version}` },
      staleTime: 0,
      refetchInterval: ({ state }) => (state.data?.running ? WHILE_RUNNING_MS : false),
    }),
  );
}
