import { useQuery } from "@tanstack/react-query";
import { api } from "@/components/shell/api";
import type { Skill } from "@/components/skills/skill-address";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { Card } from "@/components/ui/card";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { SkeletonRows } from "@/components/ui/skeleton";
import { Cell, HeadCell, Row, Table, TableBody, TableHead } from "@/components/ui/table";
import type { Candidate } from "@/lib/features/evals/improve/choose-description";
import { type TestRun, whileRunning } from "../use-test-run";
import { OfferedDescription } from "./offered-description";

export function ImproveResult({ skill, run }: { skill: Skill; run: TestRun }) {
  const query = useQuery(
    api.improve.result.queryOptions({ input: { id: run.id }, refetchInterval: whileRunning(run) }),
  );
  return (
    <QueryBoundary query={query} skeleton={<SkeletonRows rows={4} />}>
      {({ candidates, choice, neighbours }) => (
        <>
          {choice?.offered && choice.best !== null && candidates[0] ? (
            <OfferedDescription
              skill={skill}
              tested={candidates[0].description}
              best={choice.best}
              reason={choice.reason}
            />
          ) : (
            choice && <Callout tone="neutral">{choice.reason}</Callout>
          )}
          {candidates.length > 0 && (
            <Candidates candidates={candidates} best={choice?.best} prompts={neighbours.prompts} />
          )}
          {neighbours.notes.map((note) => (
            <Callout key={note} tone="neutral">
              {note}
            </Callout>
          ))}
        </>
      )}
    </QueryBoundary>
  );
}

function Candidates({ candidates, best, prompts }: { candidates: Candidate[]; best?: string | null; prompts: number }) {
  return (
    <Card className="overflow-x-auto">
      <Table label="Candidates" className="min-w-xl">
        <TableHead>
          <HeadCell>Description</HeadCell>
          <HeadCell className="w-24">Training</HeadCell>
          <HeadCell className="w-24">Held out</HeadCell>
          <HeadCell className="w-42">Taken from neighbours</HeadCell>
        </TableHead>
        <TableBody className="tabular-nums">
          {candidates.map(({ description, current, training, heldOut, taken, error }) => (
            <Row key={description}>
              <Cell className="wrap-anywhere whitespace-normal py-2.5">
                {current && <Badge>Current</Badge>}
                {description === best && <Badge tone="accent">Best rewrite</Badge>} {description}
                {error && <p className="text-warning text-xs">Its scores cannot be compared: {error}</p>}
              </Cell>
              <Cell>
                {training.passed} of {training.total}
              </Cell>
              <Cell className="font-medium">
                {heldOut.passed} of {heldOut.total}
              </Cell>
              <Cell>
                {taken} of {prompts}
              </Cell>
            </Row>
          ))}
        </TableBody>
      </Table>
    </Card>
  );
}
