import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "@/components/shell/api";
import { useMe } from "@/components/shell/studio-providers";
import { Combobox } from "@/components/ui/combobox";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field } from "@/components/ui/field";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { SkeletonRows } from "@/components/ui/skeleton";
import { nounOf } from "@/lib/platform/operation/permission-table";
import { type Account, pickerItemOf } from "./directory";
import { ThingList } from "./thing-list";

export function DeactivateDialog(props: { account: Account; everyone: Account[]; onClose(): void }) {
  const { id, name } = props.account;
  const me = useMe();
  const isMe = me.id === id;
  const [handOverTo, setHandOverTo] = useState(isMe ? undefined : me.id);
  const holdings = useQuery(api.people.holdings.queryOptions({ input: { id }, gcTime: 0 }));
  const deactivate = useMutation(
    api.people.deactivate.mutationOptions({ onSuccess: () => isMe && location.assign("/") }),
  );
  const heirs = props.everyone.filter(
    (other) => other.id !== id && other.kind === "person" && other.state === "active",
  );
  return (
    <ConfirmDialog
      open
      onOpenChange={props.onClose}
      title={`Deactivate ${name}?`}
      description="Their sign-ins, API keys, and invitation or reset links end at once. Reactivating them restores no key."
      confirmLabel="Deactivate"
      disabledReason={!holdings.data && "What they own is not known yet"}
      onConfirm={() => deactivate.mutateAsync({ id, handOverTo })}
    >
      <QueryBoundary query={holdings} skeleton={<SkeletonRows rows={2} />}>
        {({ owned, drafts }) => {
          const things = [
            ...owned.map(({ name, kind }) => ({ name, note: nounOf(kind) })),
            ...drafts.map((name) => ({ name, note: "agent's draft" })),
          ];
          if (things.length === 0) return <p>They own nothing to hand over.</p>;
          return (
            <>
              <ThingList label="What they own" things={things} />
              <Field label="Hand over to" hint={drafts.length > 0 && "A draft then reaches what this person may use."}>
                <Combobox items={heirs.map(pickerItemOf)} value={handOverTo} onSelect={setHandOverTo} />
              </Field>
            </>
          );
        }}
      </QueryBoundary>
    </ConfirmDialog>
  );
}
