import { useMemo, useReducer } from "react";
import { useMe } from "@/components/shell/studio-providers";
import type { Canned } from "./conversation-store";
import { startOf } from "./run";
import type { Chat } from "./use-chat";

/**
 * The canned results for the next run, or undefined with none: as this tab last set them for the conversation,
 * or else as its last run had them. A new conversation begins with those that were set last.
 */
export function useCanned({ agent, id, runs }: Pick<Chat, "agent" | "id" | "runs">) {
  const forNew = `canned ${useMe().handle} ${agent}`;
  const key = id === null ? forNew : `${forNew} ${id}`;
  const [, redraw] = useReducer((count) => count + 1, 0);
  const stored = globalThis.sessionStorage?.getItem(key);
  const set = useMemo<Canned | undefined>(() => (stored ? JSON.parse(stored) : undefined), [stored]);
  const last = runs.at(-1);
  const canned = set ?? (last && startOf(last)?.canned) ?? {};

  /** Throws past the browser's quota. */
  function setCanned(next: Canned) {
    for (const each of [forNew, key]) sessionStorage.setItem(each, JSON.stringify(next));
    redraw();
  }

  return [Object.keys(canned).length > 0 ? canned : undefined, setCanned] as const;
}
