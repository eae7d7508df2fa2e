import type { ScriptAccess } from "@/lib/engine/sandbox/types";
import type { Platform } from "@/lib/platform/platform";
import { secretOf } from "../integrations/connection";
import type { FoundGrant } from "./find-grants";
import { bareHostOf, findHostGrant } from "./grant-names";

/** What grants give a script, and the texts that must not come back from it. */
export function accessFrom(platform: Platform, grants: FoundGrant[]): { access: ScriptAccess; secrets: string[] } {
  const hosts = grants.filter(({ kind }) => kind === "host").map(({ name }) => name);
  const bound = grants.flatMap(({ name, config }) =>
    config ? { name, config, secret: secretOf(platform, config) ?? "" } : [],
  );

  async function connect(host: string, port: number) {
    const granted = findHostGrant(hosts, host, port);
    if (!granted) {
      throw new Error(`This version may not reach ${host}:${port}. A workspace admin can allow it on its Scripts tab.`);
    }
    // Only a workspace admin lists a host.
    return platform.outbound.connect({ host: bareHostOf(granted), port, allowPrivate: true });
  }

  return {
    access: {
      variables: Object.fromEntries(bound.map(({ name, secret }) => [name, secret])),
      connect: hosts.length > 0 ? connect : undefined,
    },
    secrets: bound.flatMap(({ config: { authType, authName }, secret }) => {
      if (authType === "basic") return [secret, `${authName}:${secret}`];
      // A header's value may be `Token abc`.
      return [secret, secret.replace(/^[A-Za-z-]+ +/, "")];
    }),
  };
}
