import { useMutation } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { CompareDialog } from "./compare/compare-dialog";
import type { Canned } from "./conversation-store";
import { RerunDialog } from "./rerun-dialog";
import type { Run } from "./run";
import type { RunActions } from "./run-footer";
import type { Chat, Rerun } from "./use-chat";
import type { Offer } from "./use-offer";

/** What can be done with a past run, and the dialog that is open for one. */
export function useRunActions(chat: Chat, offer: Offer | null, canned: Canned | undefined, onRerun: () => void) {
  const [asked, setAsked] = useState<{ dialog: "rerun" | "compare"; run: Run }>();
  const { mutateAsync: rerun } = useMutation({
    meta: { keepsQueries: true },
    mutationFn: async (input: Rerun) => chat.open(await chat.branch({ ...input, canned })),
    onSuccess: onRerun,
  });
  const tests = offer !== null;
  const actions = useMemo<RunActions>(
    () => ({ tests, rerun, ask: tests ? (dialog, run) => setAsked({ dialog, run }) : undefined }),
    [tests, rerun],
  );
  const shared = { chat, choices: offer?.choices ?? [], onClose: () => setAsked(undefined) };
  const dialog =
    asked &&
    (asked.dialog === "rerun" ? (
      <RerunDialog {...shared} run={asked.run} rerun={rerun} />
    ) : (
      <CompareDialog {...shared} run={asked.run} canned={canned} />
    ));
  return { actions, dialog };
}
