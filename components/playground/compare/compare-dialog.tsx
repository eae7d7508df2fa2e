import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { errorMessage } from "@/components/ui/error-message";
import type { Canned } from "../conversation-store";
import type { SkillChoice } from "../offer";
import { messageOf, type Run } from "../run";
import type { Chat } from "../use-chat";
import { withValue } from "../variant";
import { cannotCompare, compareHref } from "./compare-params";
import { ComparisonFields, likelyComparison } from "./comparison-fields";

type CompareDialogProps = { chat: Chat; run: Run; choices: SkillChoice[]; canned?: Canned; onClose(): void };

export function CompareDialog({ chat, run, choices, canned, onClose }: CompareDialogProps) {
  const router = useRouter();
  const [comparison, setComparison] = useState(() => likelyComparison(choices));
  const branch = (value: string) =>
    chat.branch({
      rerunOf: run.id,
      message: messageOf(run) ?? "",
      variant: withValue(chat.about?.variant, comparison.skill, value),
      canned,
    });
  const start = useMutation({
    meta: { keepsQueries: true },
    mutationFn: async () => ({ left: await branch(comparison.a), right: await branch(comparison.b) }),
    onSuccess: (sides) =>
      router.push(compareHref({ agent: chat.agent, version: chat.draft ? "draft" : "live", ...comparison, ...sides })),
  });
  const busy = start.isPending || start.isSuccess;
  const unready = cannotCompare(comparison);

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Compare from this message"
      description="Two new conversations go on from here, side by side. This one stays as it is."
      onSubmit={() => unready || busy || start.mutate()}
      bodyClassName="flex flex-col gap-4"
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" loading={busy} disabledReason={unready}>
            Run both
          </Button>
        </>
      }
    >
      <ComparisonFields comparison={comparison} choices={choices} onChange={setComparison} />
      {start.error && <Callout tone="danger">{errorMessage(start.error)}</Callout>}
    </Dialog>
  );
}
