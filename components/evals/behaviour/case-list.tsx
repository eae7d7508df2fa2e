import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { formatCount } from "@/components/ui/format";
import type { Outputs } from "@/lib/api/client";

type Case = Outputs["behaviour"]["cases"]["cases"][number];

export const titleOf = ({ id, name, prompt }: Pick<Case, "id" | "name" | "prompt">) => `${id}. ${name ?? prompt}`;

export function CaseList({ cases }: { cases: Case[] }) {
  return (
    <Card className="divide-y">
      {cases.map((each) => (
        <Disclosure
          key={each.id}
          className="px-4 py-1.5"
          title={titleOf(each)}
          meta={`${formatCount(each.checks.length, "check")}, ${each.assertions.length} graded`}
        >
          <dl className="grid gap-x-4 gap-y-2 pb-2 pl-5 sm:grid-cols-[9rem_1fr]">
            <Lines label="Prompt" lines={[each.prompt]} />
            <Lines label="Attached files" lines={each.files} />
            <Lines label="Canned results" lines={each.canned} />
            <Lines label="Checks" lines={each.checks} />
            <Lines label="Graded by a model" lines={each.assertions} />
          </dl>
        </Disclosure>
      ))}
    </Card>
  );
}

function Lines({ label, lines }: { label: string; lines: string[] }) {
  if (lines.length === 0) return null;
  return (
    <>
      <dt className="text-muted">{label}</dt>
      <dd className="wrap-anywhere whitespace-pre-wrap">{lines.join("\n")}</dd>
    </>
  );
}
