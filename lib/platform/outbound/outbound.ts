import { lookup } from "node:dns/promises";
import { classifyAddress } from "./classify-address";
import { createGuardedAgent, openGuardedSocket } from "./guarded-agent";
import { guardedFetch } from "./guarded-fetch";

export interface Outbound {
  /** `allowPrivate` is for addresses that a workspace admin set. */
  fetchFor(options: { allowPrivate: boolean }): typeof fetch;
  /** For addresses that the server at `url` names. They may be private only if that server is. */
  fetchNamedBy(server: { allowPrivate: boolean; url: string }): typeof fetch;
  connect: typeof openGuardedSocket;
  /** Ends open requests too. */
  close(): Promise<void>;
}

/** The one way out of the process. */
export function createOutbound(): Outbound {
  // Two pools, so that a socket opened for an admin's address is never reused for anyone else.
  const publicAgent = createGuardedAgent(false);
  const privateAgent = createGuardedAgent(true);
  const publicFetch = guardedFetch(publicAgent, publicAgent);
  const privateFetch = guardedFetch(privateAgent, publicAgent);
  return {
    fetchFor: ({ allowPrivate }) => (allowPrivate ? privateFetch : publicFetch),
    fetchNamedBy: (server) => async (input, init) =>
      (server.allowPrivate && (await isPrivate(server.url)) ? privateFetch : publicFetch)(input, init),
    connect: openGuardedSocket,
    async close() {
      await Promise.all([publicAgent.destroy(), privateAgent.destroy()]);
    },
  };
}

async function isPrivate(url: string): Promise<boolean> {
  const found = await lookup(new URL(url).hostname.replace(/^\[|\]$/g, ""), { all: true });
  return found.every(({ address }) => classifyAddress(address) === "private");
}
