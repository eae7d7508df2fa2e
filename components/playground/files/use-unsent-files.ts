import { useSyncExternalStore } from "react";
import { useMe } from "@/components/shell/studio-providers";
import { UnsentFiles } from "./unsent-files";

const stores = new Map<string, UnsentFiles>();

export type Attachments = ReturnType<typeof useUnsentFiles>;

/** Like the message's text, they stay with their agent for as long as the tab is open. */
export function useUnsentFiles(agent: string) {
  const key = `unsent files ${useMe().handle} ${agent}`;
  const store = stores.get(key) ?? new UnsentFiles(key, agent);
  stores.set(key, store);
  const files = useSyncExternalStore(store.subscribe, store.read, store.read);
  const failed = files.find(({ failure }) => failure);
  return {
    store,
    files,
    ids: files.flatMap(({ id }) => id ?? []),
    /** Why the message cannot go yet. */
    unready: failed
      ? `${failed.name} was not uploaded. Try it again, or remove it.`
      : files.some(({ id }) => !id) && "Wait for the files to upload.",
  };
}
