import { useState } from "react";
import type { Skill } from "@/components/skills/skill-address";
import { Checkbox } from "@/components/ui/checkbox";
import { FormDialog } from "@/components/ui/form-dialog";
import { formatCount } from "@/components/ui/format";
import { Select } from "@/components/ui/select";
import { Textarea } from "@/components/ui/textarea";
import type { TriggerCase } from "@/lib/engine/evals/triggers/trigger-cases";
import { useAddCases, verdictText } from "./use-add-cases";

export type Proposal = { origin: "imported" | "drafted"; from: string; cases: TriggerCase[] };

type ReviewCasesDialogProps = { skill: Skill; proposal: Proposal; onClose(): void };

export function ReviewCasesDialog({ skill, proposal: { origin, from, cases }, onClose }: ReviewCasesDialogProps) {
  const [rows, setRows] = useState(() => cases.map((each, index) => ({ ...each, number: index + 1, kept: true })));
  const kept = rows.filter((row) => row.kept && row.query.trim());
  const add = useAddCases();
  return (
    <FormDialog
      title="Review the cases"
      description={`${origin === "drafted" ? "Drafted by" : "Read from"} ${from}. Correct them, and untick those that you do not want.`}
      submitLabel={`Save ${formatCount(kept.length, "case")}`}
      busy={add.isPending && "Saving…"}
      failure={add.error && { title: "Nothing was saved", message: add.error.message }}
      disabledReason={kept.length === 0 && "Tick a case first."}
      onSubmit={() => add.mutate({ ref: skill.id, skillName: skill.name, origin, cases: kept }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <ul className="divide-y">
        {rows.map((row) => {
          const change = (to: Partial<typeof row>) => setRows(rows.with(row.number - 1, { ...row, ...to }));
          return (
            <li key={row.number} className="grid grid-cols-[auto_1fr] items-center gap-x-3 gap-y-1.5 py-2.5">
              <Checkbox
                aria-label={`Keep case ${row.number}`}
                checked={row.kept}
                onCheckedChange={(kept) => change({ kept })}
              />
              <Select
                aria-label={`Verdict of case ${row.number}`}
                className="w-40"
                disabled={!row.kept}
                value={verdictText(row.shouldTrigger)}
                onChange={() => change({ shouldTrigger: !row.shouldTrigger })}
              >
                <option>{verdictText(true)}</option>
                <option>{verdictText(false)}</option>
              </Select>
              <Textarea
                aria-label={`Prompt of case ${row.number}`}
                className="col-start-2"
                rows={1}
                disabled={!row.kept}
                value={row.query}
                onChange={({ target }) => change({ query: target.value })}
              />
            </li>
          );
        })}
      </ul>
    </FormDialog>
  );
}
