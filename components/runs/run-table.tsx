import { formatCost } from "@/components/playground/usage-text";
import { formatDuration, formatNumber } from "@/components/ui/format";
import { RelativeTime } from "@/components/ui/relative-time";
import { Cell, HeadCell, Row, RowLink, Table, TableBody, TableHead } from "@/components/ui/table";
import { runHref } from "./run-address";
import { RunStatus, type RunSummary, releaseText, skillsText } from "./run-facts";

// Where a column has no room, its words go under the message.
const WIDE = "max-xl:hidden";
const MEDIUM = "max-lg:hidden";
const FIGURE = "text-right tabular-nums";

export function RunTable({ runs }: { runs: RunSummary[] }) {
  return (
    <Table label="Runs">
      <TableHead>
        <HeadCell>Message</HeadCell>
        <HeadCell className={`w-36 ${MEDIUM}`}>Agent</HeadCell>
        <HeadCell className={`w-40 ${WIDE}`}>Who</HeadCell>
        <HeadCell className="w-32">Status</HeadCell>
        <HeadCell className={`w-21 ${FIGURE} ${MEDIUM}`}>Duration</HeadCell>
        <HeadCell className={`w-21 ${FIGURE} ${MEDIUM}`}>Tokens</HeadCell>
        <HeadCell className={`w-23 ${FIGURE} ${MEDIUM}`}>Cost</HeadCell>
        <HeadCell className={`w-35 ${MEDIUM}`}>Started</HeadCell>
      </TableHead>
      <TableBody>
        {runs.map((run) => (
          <RunRow key={run.id} {...run} />
        ))}
      </TableBody>
    </Table>
  );
}

function RunRow({ id, title, agent, release, owner, status, milliseconds, usage, skills, at }: RunSummary) {
  const tokens = usage?.input == null && usage?.output == null ? null : (usage.input ?? 0) + (usage.output ?? 0);
  return (
    <Row>
      <Cell>
        <RowLink href={runHref(id)}>{title || "Blank message"}</RowLink>
        <p className="truncate text-muted text-xs">
          <span className="lg:hidden">
            {agent} · {releaseText(release)} ·{" "}
          </span>
          <span className="xl:hidden">{owner} · </span>
          {skills.length > 0 ? `Activated ${skillsText(skills)}` : "No new activation"}
        </p>
      </Cell>
      <Cell className={MEDIUM}>
        {agent}
        <p className="text-muted text-xs">{releaseText(release)}</p>
      </Cell>
      <Cell className={WIDE}>{owner}</Cell>
      <Cell>
        <RunStatus status={status} />
        <RelativeTime date={at} className="block text-muted text-xs lg:hidden" />
      </Cell>
      <Cell className={`${FIGURE} ${MEDIUM}`}>{milliseconds === null ? "–" : formatDuration(milliseconds)}</Cell>
      <Cell className={`${FIGURE} ${MEDIUM}`}>{tokens === null ? "–" : formatNumber(tokens)}</Cell>
      <Cell className={`${FIGURE} ${MEDIUM}`}>{usage?.cost == null ? "–" : formatCost(usage.cost)}</Cell>
      <Cell className={`text-muted ${MEDIUM}`}>
        <RelativeTime date={at} />
      </Cell>
    </Row>
  );
}
