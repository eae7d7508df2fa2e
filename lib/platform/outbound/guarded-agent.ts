import { lookup } from "node:dns";
import { once } from "node:events";
import { createConnection, isIP, type LookupFunction, type Socket } from "node:net";
import { Agent, buildConnector } from "undici";
import { classifyAddress } from "./classify-address";

export const ADDRESS_REFUSED = "ADDRESS_REFUSED";

/** As long as a run may last: a local model can think for minutes before its first byte. */
const SILENCE_LIMIT_MS = 15 * 60_000;

const CONNECT_LIMIT_MS = 10_000;

/** The check is part of connecting, so a name cannot resolve one way for the check and another way for the request. */
function checkedLookup(allowPrivate: boolean) {
  const checked: LookupFunction = (hostname, options, callback) => {
    lookup(hostname, { ...options, all: true }, (error, found) => {
      if (error) return callback(error, []);
      const refusals = found.map(({ address }) => refusalOf(hostname, address, allowPrivate));
      const permitted = found.filter((_, index) => !refusals[index]);
      callback(permitted.length > 0 ? null : (refusals[0] ?? null), permitted);
    });
  };
  // With autoSelectFamily, Node always asks the lookup for a list.
  return { lookup: checked, autoSelectFamily: true };
}

/** Node skips the lookup for an IP literal. */
export function refusalOfLiteral(hostname: string, allowPrivate: boolean): Error | null {
  return isIP(hostname) ? refusalOf(hostname, hostname, allowPrivate) : null;
}

/** A pool whose sockets reach only permitted addresses. */
export function createGuardedAgent(allowPrivate: boolean): Agent {
  const connect = buildConnector(checkedLookup(allowPrivate));
  return new Agent({
    headersTimeout: SILENCE_LIMIT_MS,
    bodyTimeout: SILENCE_LIMIT_MS,
    connect(target, callback) {
      const refusal = refusalOfLiteral(target.hostname, allowPrivate);
      if (refusal) queueMicrotask(() => callback(refusal, null));
      else connect(target, callback);
    },
  });
}

/** A TCP connection to a permitted address, which the caller closes. An IPv6 `host` has no brackets. */
export async function openGuardedSocket(target: {
  host: string;
  port: number;
  allowPrivate: boolean;
}): Promise<Socket> {
  const { host, port, allowPrivate } = target;
  const refusal = refusalOfLiteral(host, allowPrivate);
  if (refusal) throw refusal;
  const socket = createConnection({ host, port, ...checkedLookup(allowPrivate) });
  const late = () => socket.destroy(new Error(`The connection to ${host}:${port} timed out.`));
  const timer = setTimeout(late, CONNECT_LIMIT_MS);
  await once(socket, "connect").finally(() => clearTimeout(timer));
  return socket;
}

/** Why `hostname`, which resolved to `address`, may not be reached; null when it may. */
export function refusalOf(hostname: string, address: string, allowPrivate: boolean): Error | null {
  const kind = classifyAddress(address);
  if (kind === "public" || (kind === "private" && allowPrivate)) return null;
  const reason =
    kind === "private"
      ? "a private address; only a workspace admin may point Skillyard at one"
      : "a link-local, multicast or cloud metadata address; Skillyard never connects to one";
  return Object.assign(new Error(`${hostname} is ${reason}.`), { code: ADDRESS_REFUSED });
}
