import { CircleCheck, CircleX, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { formatCount } from "@/components/ui/format";
import { Status } from "@/components/ui/status";
import { Cell, HeadCell, Row, Table, TableBody, TableHead } from "@/components/ui/table";
import type { Score } from "@/lib/engine/evals/triggers/score-trials";

type ScoredPrompt = Score & { query: string | null; expectation: string; failure: string };

const PASSES_SHOWN = 5;
const ORDER = ["failed", "errored", "passed"];
const WRAPS = "wrap-anywhere whitespace-normal";

/** What went wrong comes first, and is never folded away. */
export function ScoreTable({ title, rows }: { title: string; rows: ScoredPrompt[] }) {
  const [showsAll, showAll] = useState(false);
  if (rows.length === 0) return null;
  const sorted = rows
    .map((row, place) => ({ ...row, place }))
    .sort((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status));
  const faults = rows.filter(({ status }) => status !== "passed").length;
  const shown = showsAll ? sorted : sorted.slice(0, faults + PASSES_SHOWN);
  return (
    <Card>
      <CardHeader title={title} />
      <Table label={title}>
        <TableHead>
          <HeadCell>Prompt</HeadCell>
          <HeadCell className="w-1/4 max-md:hidden">Activated instead</HeadCell>
          <HeadCell className="w-22 md:w-36">Fired</HeadCell>
          <HeadCell className="w-26">Result</HeadCell>
        </TableHead>
        <TableBody>
          {shown.map((row) => (
            <ScoreRow key={row.place} {...row} />
          ))}
        </TableBody>
      </Table>
      {shown.length < rows.length && (
        <Button variant="ghost" className="w-full rounded-none border-t" onClick={() => showAll(true)}>
          Show {rows.length - shown.length} more that passed
        </Button>
      )}
    </Card>
  );
}

function ScoreRow({ query, expectation, failure, status, fired, trials, rate, errors, error, instead }: ScoredPrompt) {
  const winners = instead.map(({ skill, count }) => `${skill} (${count})`).join(", ");
  const look = {
    passed: { tone: "success", icon: CircleCheck, children: "Passed" },
    failed: { tone: "danger", icon: CircleX, children: failure },
    errored: { tone: "warning", icon: TriangleAlert, children: "Error" },
  } as const;
  return (
    <Row>
      <Cell className={WRAPS}>
        {query ?? <i className="text-muted">A prompt that you may not read</i>}
        <p className="text-muted text-xs">{expectation}</p>
        {winners && <p className="text-muted text-xs md:hidden">Activated instead: {winners}</p>}
        {errors > 0 && (
          <p className="text-warning text-xs">
            {formatCount(errors, "error")}, not counted as {errors === 1 ? "a miss" : "misses"}: {error}
          </p>
        )}
      </Cell>
      <Cell className={`${WRAPS} max-md:hidden`}>
        {winners || (fired < trials && <span className="text-muted">No skill</span>)}
      </Cell>
      <Cell className={`${WRAPS} tabular-nums`}>
        {rate === null ? (
          <span className="text-muted">No answer</span>
        ) : (
          <>
            {Math.round(rate * 100)}%{" "}
            <span className="whitespace-nowrap text-muted">
              ({fired} of {trials})
            </span>
          </>
        )}
      </Cell>
      <Cell>
        <Status {...look[status]} />
      </Cell>
    </Row>
  );
}
