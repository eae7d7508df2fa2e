import { Minus, Pencil, Plus } from "lucide-react";
import { useState } from "react";
import { DiffLines } from "@/components/skills/diff/diff-lines";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { formatCount } from "@/components/ui/format";
import type { ReleaseDiff } from "@/lib/features/agents/release-diff";

const PAGE = 100;

const MARKS = {
  added: { icon: Plus, color: "text-success" },
  removed: { icon: Minus, color: "text-danger" },
  changed: { icon: Pencil, color: "text-muted" },
};

/** `whole` is for all that a release holds, where nothing is marked as new. */
export function ReleaseDiffView({ diff, whole = false }: { diff: ReleaseDiff; whole?: boolean }) {
  if (diff.length === 0) {
    return <p className="rounded-lg border border-dashed px-4 py-6 text-center text-muted">No settings differ.</p>;
  }
  return (
    <div className="min-w-0 space-y-3">
      {diff.map((part) => (
        <Part key={part.step} part={part} whole={whole} />
      ))}
    </div>
  );
}

function Part({
  part: { step, change, sentences, instructions },
  whole,
}: {
  part: ReleaseDiff[number];
  whole: boolean;
}) {
  const [limit, setLimit] = useState(PAGE);
  const title = step ? `Step ${step}` : "The agent";
  return (
    <Card role="group" aria-label={title} className="divide-y shadow-none">
      <div className="flex min-h-9 items-center justify-between gap-2 bg-subtle px-3 font-medium text-xs">
        <span className="wrap-anywhere">{title}</span>
        {step && !whole && change === "added" && <Badge tone="success">Added</Badge>}
        {change === "removed" && <Badge tone="danger">Removed</Badge>}
      </div>
      {sentences.length > 0 && (
        <ul className="space-y-1 px-3 py-2">
          {sentences.slice(0, limit).map(({ change, text }, index) => {
            const { icon: Icon, color } = MARKS[change];
            return (
              // biome-ignore lint/suspicious/noArrayIndexKey: sentences about hidden parts are alike, and none moves
              <li key={index} className="wrap-anywhere flex gap-2">
                {!whole && <Icon role="img" aria-label={change} className={cn("mt-1 size-3 shrink-0", color)} />}
                {text}
              </li>
            );
          })}
        </ul>
      )}
      {sentences.length > limit && (
        <Button variant="ghost" className="w-full rounded-none" onClick={() => setLimit(limit + 10 * PAGE)}>
          Show more ({formatCount(sentences.length - limit, "setting")} left)
        </Button>
      )}
      {instructions && (
        <div>
          <p className="px-3 py-1.5 text-muted text-xs">Instructions{instructions.note && `. ${instructions.note}`}</p>
          {instructions.hunks &&
            (whole ? (
              <p className="wrap-anywhere max-h-96 overflow-y-auto whitespace-pre-wrap px-3 pb-2">
                {instructions.hunks.flatMap(({ lines }) => lines.map((line) => line.slice(1))).join("\n")}
              </p>
            ) : (
              <DiffLines path={`the instructions of ${step}`} hunks={instructions.hunks} />
            ))}
        </div>
      )}
    </Card>
  );
}
