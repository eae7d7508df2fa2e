import { useInfiniteQuery } from "@tanstack/react-query";
import { api } from "@/components/shell/api";
import type { Skill } from "@/components/skills/skill-address";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { RelativeTime } from "@/components/ui/relative-time";
import { Section } from "@/components/ui/section";
import { SkeletonRows } from "@/components/ui/skeleton";
import { Cell, HeadCell, Row, Table, TableBody, TableHead } from "@/components/ui/table";
import { TestRunStatus } from "./test-run-status";
import { type TestRun, whileRunning } from "./use-test-run";
import { useTestView } from "./use-test-view";

/** Choosing a run puts it in the URL, where `useTestView` reads it. */
export function TestRunHistory({ skill, kind }: { skill: Skill; kind: TestRun["kind"] }) {
  const { runId, openRun } = useTestView();
  const history = useInfiniteQuery(
    api.tests.list.infiniteOptions({
      input: (cursor: string | undefined) => ({ ref: skill.id, kind, cursor }),
      initialPageParam: undefined,
      getNextPageParam: (page) => page.nextCursor,
      refetchInterval: ({ state }) => whileRunning(state.data?.pages[0]?.items.find(whileRunning)),
    }),
  );
  const runs = history.data?.pages.flatMap(({ items }) => items) ?? [];
  return (
    <Section title="History">
      <QueryBoundary query={history} skeleton={<SkeletonRows rows={2} />}>
        {() =>
          runs.length === 0 ? (
            <p className="text-muted">There are no runs yet in the agents that you may test.</p>
          ) : (
            <Card>
              <Table label="Test runs">
                <TableHead>
                  <HeadCell className="w-28 sm:w-40">Started</HeadCell>
                  <HeadCell className="w-17">Version</HeadCell>
                  <HeadCell>Result</HeadCell>
                  <HeadCell className="max-md:hidden">Agent and step</HeadCell>
                  <HeadCell className="max-md:hidden">Model</HeadCell>
                  <HeadCell className="max-lg:hidden">By</HeadCell>
                </TableHead>
                <TableBody>
                  {runs.map((run) => (
                    <Row key={run.id} selected={run.id === runId} onClick={() => openRun(run.id)}>
                      <Cell>
                        <button type="button" className="font-medium">
                          <RelativeTime date={run.at} />
                        </button>
                      </Cell>
                      <Cell className="font-mono text-xs">v{run.version}</Cell>
                      <Cell>
                        <TestRunStatus run={run} />
                      </Cell>
                      <Cell className="max-md:hidden">
                        {run.agent} <span className="text-muted">{run.step}</span>
                      </Cell>
                      <Cell className="text-muted max-md:hidden">{run.model}</Cell>
                      <Cell className="text-muted max-lg:hidden">{run.author}</Cell>
                    </Row>
                  ))}
                </TableBody>
              </Table>
            </Card>
          )
        }
      </QueryBoundary>
      {history.hasNextPage && (
        <Button className="self-center" loading={history.isFetchingNextPage} onClick={() => history.fetchNextPage()}>
          Show older runs
        </Button>
      )}
    </Section>
  );
}
