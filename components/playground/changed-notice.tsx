import { useMutation } from "@tanstack/react-query";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { errorMessage } from "@/components/ui/error-message";
import { messageOf } from "./run";
import type { RunActions } from "./run-footer";
import type { Chat } from "./use-chat";

export function ChangedNotice({ chat, rerun }: { chat: Chat; rerun: RunActions["rerun"] }) {
  const run = chat.runs.findLast((each) => messageOf(each) !== undefined);
  const message = run && messageOf(run);
  const again = useMutation({
    meta: { keepsQueries: true },
    mutationFn: async () => run && message && rerun?.({ rerunOf: run.id, message }),
    onError: (error) => toast.error(`The message was not rerun: ${errorMessage(error)}`),
  });
  return (
    <Callout
      action={
        message && (
          <Button size="sm" loading={again.isPending} onClick={() => again.mutate()}>
            Rerun last message
          </Button>
        )
      }
    >
      The {chat.draft ? "draft" : "release"} or a skill has changed since the last run.
    </Callout>
  );
}
