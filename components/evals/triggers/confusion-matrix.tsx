import { useState } from "react";
import { Card, CardHeader } from "@/components/ui/card";
import { Checkbox } from "@/components/ui/checkbox";
import { cn } from "@/components/ui/cn";
import type { Outputs } from "@/lib/api/client";

type Matrix = Outputs["triggers"]["result"]["matrix"] & { skill: string };
type Name = string | null;

/** With more columns than this, their names stand upright, and the skills that nothing confused are folded away. */
const FEW_COLUMNS = 7;
const NAME_CELL = "sticky left-0 border-r bg-surface px-4 text-left";

export function ConfusionMatrix({ skill, columns, rows }: Matrix) {
  const [showsAll, showAll] = useState(false);
  if (rows.length === 0) return null;
  // A should-not-fire prompt may go anywhere but to the tested skill.
  const isWrong = (expected: Name, got: Name) => (expected === null ? got === skill : got !== expected);
  const notable = rows.filter(
    ({ expected, counts }) =>
      (expected ?? skill) === skill || columns.some((name, at) => counts[at] && isWrong(expected, name)),
  );
  const folds = columns.length > FEW_COLUMNS && notable.length > 0 && notable.length < rows.length;
  const folded = folds && !showsAll;
  const shownRows = folded ? notable : rows;
  const shown = [...columns.entries()].filter(
    ([at, name]) =>
      !folded || name === skill || notable.some(({ expected, counts }) => counts[at] || expected === name),
  );
  const upright = shown.length > FEW_COLUMNS;
  return (
    <Card>
      <CardHeader
        title="Confusion matrix"
        description="Trials, by the skill that a prompt was meant for and the one that activated. Errors are left out."
      />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls, which a keyboard must be able to do. */}
      <div tabIndex={0} className="relative max-h-[70dvh] overflow-auto -outline-offset-2">
        <table
          aria-label="Confusion matrix"
          className="w-full border-separate border-spacing-0 text-center tabular-nums"
        >
          <thead className="sticky top-0 z-10 bg-surface align-bottom text-xs">
            <tr className="*:border-b *:py-2 *:font-medium">
              <th scope="col" className={cn(NAME_CELL, "w-32 text-muted sm:w-56")}>
                Meant for
              </th>
              {shown.map(([at, name]) => (
                <th
                  key={at}
                  scope="col"
                  title={name ?? undefined}
                  className={cn("px-2", name !== skill && "text-muted")}
                >
                  <div
                    className={cn(
                      "inline-block truncate align-bottom",
                      upright ? "max-h-40 [writing-mode:sideways-lr]" : "max-w-40",
                    )}
                  >
                    {name ?? "No skill"}
                  </div>
                </th>
              ))}
              <th scope="col" className="border-l px-3 text-muted">
                Trials
              </th>
            </tr>
          </thead>
          <tbody>
            {shownRows.map(({ expected, trials, counts }) => (
              <tr key={expected ?? ""} className="h-9 not-last:*:border-b">
                <th scope="row" title={expected ?? undefined} className={cn(NAME_CELL, "font-medium")}>
                  <div className="max-w-28 truncate sm:max-w-52">{expected ?? `Not ${skill}`}</div>
                </th>
                {shown.map(([at, name]) => (
                  <Count key={at} count={counts[at] ?? 0} wrong={isWrong(expected, name)} />
                ))}
                <td className="border-l text-muted">{trials}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {folds && (
        <div className="border-t px-4 py-2">
          <Checkbox
            label={`Also show the skills that kept all their prompts (${rows.length - notable.length})`}
            checked={showsAll}
            onCheckedChange={showAll}
          />
        </div>
      )}
    </Card>
  );
}

function Count({ count, wrong }: { count: number; wrong: boolean }) {
  if (count === 0) return <td className="px-2 text-muted">0</td>;
  return (
    <td
      className={cn(
        "whitespace-nowrap px-2 font-medium",
        wrong ? "bg-danger-soft text-danger" : "bg-success-soft text-success",
      )}
    >
      {count} {wrong && <span className="font-normal text-xs">wrong</span>}
    </td>
  );
}
