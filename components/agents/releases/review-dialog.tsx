import { type UseQueryResult, useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Skeleton } from "@/components/ui/skeleton";

/** What was read must not change under the reader. It is fetched again only after the server has refused it. */
export const HELD_STILL = { gcTime: 0, refetchOnWindowFocus: false, refetchOnReconnect: false } as const;

type ReviewDialogProps<Preview> = {
  title: string;
  description: string;
  confirmLabel: string;
  preview: UseQueryResult<Preview, Error>;
  disabledReason: (preview: Preview) => string | false;
  onConfirm: (preview: Preview) => Promise<unknown>;
  onClose: () => void;
  children: (preview: Preview) => ReactNode;
};

/** Shows what would go live, and confirms exactly that. */
export function ReviewDialog<Preview>({ preview, onClose, children, ...props }: ReviewDialogProps<Preview>) {
  const confirm = useMutation({ mutationFn: props.onConfirm, onSuccess: onClose, onError: () => preview.refetch() });
  const reason = preview.data ? props.disabledReason(preview.data) : "The checks have not finished.";
  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="lg"
      title={props.title}
      description={props.description}
      onSubmit={() => preview.data && !reason && !confirm.isPending && confirm.mutate(preview.data)}
      footer={
        <>
          {confirm.error && (
            <Callout tone="danger" className="basis-full">
              {confirm.error.message}
            </Callout>
          )}
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabledReason={reason} loading={confirm.isPending}>
            {props.confirmLabel}
          </Button>
        </>
      }
    >
      <QueryBoundary query={preview} skeleton={<Skeleton className="h-56" />}>
        {(data) => <div className="space-y-5">{children(data)}</div>}
      </QueryBoundary>
    </Dialog>
  );
}
