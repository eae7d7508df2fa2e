import { useMutation } from "@tanstack/react-query";
import { ArrowLeftRight, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { client } from "@/components/shell/api";
import { needsPermission } from "@/components/shell/needs-permission";
import { LongList } from "@/components/skills/import/long-list";
import type { Skill } from "@/components/skills/skill-address";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { formatCount } from "@/components/ui/format";
import { IconButton } from "@/components/ui/icon-button";
import type { Outputs } from "@/lib/api/client";
import { PasteCasesDialog } from "./paste-cases-dialog";
import { sayNotSaved, useAddCases, verdictText } from "./use-add-cases";

type SavedCase = Outputs["triggers"]["cases"]["items"][number];
type CaseListProps = { skill: Skill; shouldTrigger: boolean; all: SavedCase[] };

export function CaseList({ skill, shouldTrigger, all }: CaseListProps) {
  const cases = all.filter((each) => each.shouldTrigger === shouldTrigger);
  const title = verdictText(shouldTrigger);
  const [pasting, setPasting] = useState(false);
  const owner = { ref: skill.id, skillName: skill.name };
  const add = useAddCases();
  const cannotChange = needsPermission(skill.permissions, "publish", "repository");

  const { mutate: remove } = useMutation({
    mutationFn: (cases: SavedCase[]) => client.triggers.deleteCases({ ref: skill.id, ids: cases.map(({ id }) => id) }),
    onSuccess: ({ deleted }, cases) =>
      toast(`Deleted ${formatCount(deleted, "trigger case")}`, {
        action: { label: "Undo", onClick: () => restore(cases) },
        duration: 15_000,
      }),
    onError: ({ message }) => toast.error("Nothing was deleted", { description: message }),
  });

  async function restore(removed: SavedCase[]) {
    for (const [origin, cases] of Map.groupBy(removed, ({ origin }) => origin))
      await add.mutateAsync({ ...owner, origin, cases }).catch(sayNotSaved);
  }

  function flip({ query }: SavedCase) {
    add.mutateAsync({ ...owner, cases: [{ query, shouldTrigger: !shouldTrigger }], flip: true }).catch(sayNotSaved);
  }

  return (
    <Card role="group" aria-label={title}>
      <CardHeader
        title={
          <>
            {title} <Badge>{cases.length}</Badge>
          </>
        }
        actions={
          <>
            {cases.length > 1 && !cannotChange && (
              <Button size="sm" variant="ghost" onClick={() => remove(cases)}>
                Delete all
              </Button>
            )}
            <Button
              size="sm"
              icon={Plus}
              disabledReason={needsPermission(skill.permissions, "use", "repository")}
              onClick={() => setPasting(true)}
            >
              Add
            </Button>
          </>
        }
      />
      {cases.length === 0 ? (
        <p className="px-4 py-6 text-center text-muted">
          {shouldTrigger
            ? "Add what people would write when they need this skill."
            : "Add near misses: prompts that look alike, and need another skill or none."}
        </p>
      ) : (
        <div className="relative max-h-112 overflow-y-auto px-4 py-1">
          <LongList label={title} items={cases} first={50} className="divide-y">
            {(each) => (
              <li key={each.id} className="-mr-2 flex items-start gap-1 py-1">
                <p className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap py-1">
                  {each.query} {each.origin === "drafted" && <Badge>Drafted by a model</Badge>}
                </p>
                <IconButton
                  size="sm"
                  icon={ArrowLeftRight}
                  label={`Move to “${verdictText(!shouldTrigger)}”`}
                  disabledReason={cannotChange}
                  onClick={() => flip(each)}
                />
                <IconButton
                  size="sm"
                  icon={Trash2}
                  label="Delete"
                  disabledReason={cannotChange}
                  onClick={() => remove([each])}
                />
              </li>
            )}
          </LongList>
        </div>
      )}
      {pasting && <PasteCasesDialog skill={skill} shouldTrigger={shouldTrigger} onClose={() => setPasting(false)} />}
    </Card>
  );
}
