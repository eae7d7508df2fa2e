import type { UseMutationResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Skill } from "@/components/skills/skill-address";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { errorMessage } from "@/components/ui/error-message";
import type { GrantProposal } from "./script-grant";

export type GrantProps = { skill: Skill; proposal: GrantProposal; onClose(): void };

type GrantDialogProps = GrantProps & {
  title: string;
  confirmLabel: string;
  problem: string | false | undefined;
  grant: Pick<UseMutationResult<unknown, Error, void>, "mutate" | "isPending" | "error">;
  children: ReactNode;
};

export function GrantDialog({ skill, onClose, title, confirmLabel, problem, grant, children }: GrantDialogProps) {
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={title}
      description={`For every script of version ${skill.version} of ${skill.name}, and for no other content.`}
      onSubmit={() => grant.mutate()}
      bodyClassName="space-y-4"
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" loading={grant.isPending} disabledReason={problem}>
            {confirmLabel}
          </Button>
        </>
      }
    >
      {children}
      {grant.error && <Callout tone="danger">{errorMessage(grant.error)}</Callout>}
    </Dialog>
  );
}
