import { useMutation } from "@tanstack/react-query";
import { Pencil } from "lucide-react";
import { useRouter } from "next/navigation";
import { toast } from "sonner";
import { needsPermission } from "@/components/shell/needs-permission";
import { DiffLines } from "@/components/skills/diff/diff-lines";
import { draftHref } from "@/components/skills/editor/draft-address";
import type { Skill } from "@/components/skills/skill-address";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Card, CardHeader } from "@/components/ui/card";
import { draftDescription } from "./draft-description";

type OfferedDescriptionProps = { skill: Skill; tested: string; best: string; reason: string };

export function OfferedDescription({ skill, tested, best, reason }: OfferedDescriptionProps) {
  const router = useRouter();
  const accept = useMutation({
    mutationFn: () => draftDescription(skill.id, tested, best),
    onSuccess({ id, kept }) {
      const description = kept && "The description that the draft had is kept under earlier drafts.";
      toast.success("The new description is in the draft", { description });
      router.push(draftHref(id));
    },
  });
  return (
    <Card>
      <CardHeader
        title="A better description"
        description={reason}
        className="max-sm:flex-col max-sm:items-start"
        actions={
          <Button
            variant="primary"
            icon={Pencil}
            loading={accept.isPending || accept.isSuccess}
            disabledReason={needsPermission(skill.permissions, "publish", "repository")}
            onClick={() => accept.mutate()}
          >
            Put it in the draft
          </Button>
        }
      />
      {accept.error && (
        <Callout tone="danger" title="It was not put in the draft" className="m-3">
          {accept.error.message}
        </Callout>
      )}
      <DiffLines path="the description" hunks={[{ oldStart: 1, newStart: 1, lines: [`-${tested}`, `+${best}`] }]} />
    </Card>
  );
}
