import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { formatCount } from "@/components/ui/format";
import { Section } from "@/components/ui/section";
import { Sheet } from "@/components/ui/sheet";
import { nounOf } from "@/lib/platform/operation/permission-table";
import type { Account, Team } from "./directory";
import { TeamDialog } from "./team-dialog";
import { TeamMembers } from "./team-members";
import { ThingList } from "./thing-list";

export function TeamSheet({ team, accounts, onClose }: { team: Team; accounts: Account[]; onClose(): void }) {
  const [dialog, setDialog] = useState<"edit" | "delete">();
  const close = () => setDialog(undefined);
  const remove = useMutation(api.teams.delete.mutationOptions({ onSuccess: onClose }));
  const things = team.grants.map(({ name, kind, role }) => ({ name, note: `${nounOf(kind)}, as ${role}` }));
  const grants = things.length > 0 && <ThingList label="Grants" things={things} />;
  return (
    <Sheet
      open
      onOpenChange={onClose}
      title={team.name}
      description={
        team.ssoGroup ? `Follows the single sign-on group ${team.ssoGroup}.` : "Follows no single sign-on group."
      }
      bodyClassName="space-y-6"
      footer={
        <>
          <Button onClick={() => setDialog("edit")}>Set group</Button>
          <Button variant="danger" onClick={() => setDialog("delete")}>
            Delete team
          </Button>
        </>
      }
    >
      <TeamMembers team={team} accounts={accounts} />
      <Section title="Grants">
        {grants || (
          <p className="text-muted">
            None yet. Share a repository, agent, model, config or knowledge source with this team.
          </p>
        )}
      </Section>
      {dialog === "edit" && <TeamDialog team={team} onClose={close} />}
      {dialog === "delete" && (
        <ConfirmDialog
          open
          onOpenChange={close}
          title={`Delete ${team.name}?`}
          description={`It has ${formatCount(team.members.length, "member")} and ${formatCount(things.length, "grant")}. The members keep their accounts, and lose what only this team gave them.`}
          confirmLabel="Delete team"
          onConfirm={() => remove.mutateAsync({ name: team.name })}
        >
          {grants}
        </ConfirmDialog>
      )}
    </Sheet>
  );
}
