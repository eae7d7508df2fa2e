import { setTimeout as sleep } from "node:timers/promises";
import { heldOrRenewed, TokenRefused, TokenSource } from "@/lib/engine/connectors/access-tokens";
import { OAUTH_SECONDS } from "@/lib/engine/connectors/oauth-request";
import { refreshSignIn, type SignIn, secretsOfSignIn } from "@/lib/engine/connectors/oauth-sign-in";
import type { ConfigRow } from "@/lib/platform/db/rows";
import type { Platform } from "@/lib/platform/platform";

/** Outlasts the request, so it runs out only when its server has died. */
const LEASE_MS = (OAUTH_SECONDS + 10) * 1000;
const POLL_MS = 100;

/**
 * A config's sign-in, read from the database for each request. A server may revoke the whole grant when a refresh
 * token is used twice, so a refresh holds a lease on the row. The sealed text is the row's version: a write names the
 * one that it began from, and so never touches newer tokens. A failure writes no tokens at all.
 */
export class StoredSignIn extends TokenSource {
  readonly #refreshes = new Map<string, Promise<SignIn>>();
  #closed = false;

  constructor(
    private readonly platform: Platform,
    private readonly config: ConfigRow,
  ) {
    super();
  }

  async token(rejected?: string): Promise<string> {
    const { sealedSignIn, signIn } = await this.#read();
    return heldOrRenewed(signIn.access, rejected, async () => {
      const refresh =
        this.#refreshes.get(sealedSignIn) ??
        this.#replace(sealedSignIn).finally(() => this.#refreshes.delete(sealedSignIn));
      this.#refreshes.set(sealedSignIn, refresh);
      return (await refresh).access;
    });
  }

  /** A refresh that was cut off would lose the only copy of the next refresh token. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.allSettled(this.#refreshes.values());
  }

  async #read() {
    const { id, url } = this.config;
    // By address too: a run that began before the config moved must not send the new tokens to the old one.
    const row = await this.platform.database.read.configSignIn.findUnique({ where: { configId: id, url } });
    if (!row) throw new TokenRefused("Nobody is signed in.");
    const signIn: SignIn = JSON.parse(this.platform.secrets.open(row.sealedSignIn, id));
    this.remember(...secretsOfSignIn(signIn));
    return { ...row, signIn };
  }

  /** Gives what follows the version `stale`, whichever server obtains it. */
  async #replace(stale: string): Promise<SignIn> {
    while (!this.#closed) {
      const { sealedSignIn, signIn, refreshingUntil } = await this.#read();
      if (sealedSignIn !== stale) return signIn;
      const isFree = !refreshingUntil || refreshingUntil < new Date();
      const lease = new Date(Date.now() + LEASE_MS);
      if (isFree && (await this.#write(stale, refreshingUntil, { refreshingUntil: lease }))) {
        const refreshed = await this.#refresh(stale, signIn, lease);
        if (refreshed) return refreshed;
      } else await sleep(POLL_MS);
    }
    throw new Error("Skillyard is shutting down.");
  }

  /** Gives nothing when someone signed in or out meanwhile, which settles the matter either way. */
  async #refresh(stale: string, signIn: SignIn, lease: Date): Promise<SignIn | undefined> {
    const { outbound, secrets } = this.platform;
    const next = await refreshSignIn(signIn, outbound.fetchNamedBy(this.config)).catch(async (error) => {
      if (await this.#write(stale, lease, { refreshingUntil: null })) throw error;
    });
    if (!next) return undefined;
    this.remember(...secretsOfSignIn(next));
    const data = { sealedSignIn: secrets.seal(JSON.stringify(next), this.config.id), refreshingUntil: null };
    // Under any lease: even late, these are the only tokens that work.
    return (await this.#write(stale, undefined, data)) ? next : undefined;
  }

  async #write(
    sealedSignIn: string,
    refreshingUntil: Date | null | undefined,
    data: { sealedSignIn?: string; refreshingUntil: Date | null },
  ): Promise<boolean> {
    const where = { configId: this.config.id, sealedSignIn, refreshingUntil };
    const { count } = await this.platform.database.write((tx) => tx.configSignIn.updateMany({ where, data }));
    return count > 0;
  }
}
