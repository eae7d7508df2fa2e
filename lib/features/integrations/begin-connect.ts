import { z } from "zod";
import { beginSignIn } from "@/lib/engine/connectors/oauth-begin";
import { badRequest, conflict } from "@/lib/platform/errors";
import { operation } from "@/lib/platform/operation/operation";
import type { Platform } from "@/lib/platform/platform";
import { hashToken, randomToken } from "@/lib/platform/secrets";
import { addressSchema } from "../field-schemas";
import { OAUTH_RETURN_PATH } from "./config-auth";
import { secretOf } from "./connection";
import { configInput, onConfig } from "./find-integration";

const ATTEMPT_MS = 10 * 60_000;
const LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"];

export const beginConnect = operation({
  route: {
    method: "POST",
    path: "/integrations/{integration}/configs/{name}/connect",
    summary: "Begin an OAuth sign-in. The same person must finish it within 10 minutes",
  },
  input: configInput.extend({ returnTo: addressSchema.optional().describe("The studio's page to come back to") }),
  output: z.object({ authorizationUrl: z.string() }),
  permission: onConfig("manage"),
  async handler({ context: { platform, db, actor }, input, subject: { integration, config, audited } }) {
    if (config.authType !== "oauth") throw conflict(`${audited.name} does not sign in with OAuth.`);
    const page = new URL(input.returnTo ?? `/integrations/${integration.name}`, platform.localOrigin);
    const origin = studioOrigin(platform, page);
    const state = randomToken();
    const secret = secretOf(platform, config);
    const { authorizationUrl, request } = await beginSignIn({
      url: config.url,
      fetch: platform.outbound.fetchNamedBy(config),
      client: config.authName ? { client_id: config.authName, client_secret: secret } : undefined,
      scope: config.scope ?? undefined,
      redirectUri: origin + OAUTH_RETURN_PATH,
      state,
    }).catch((error) => {
      throw badRequest(error.message);
    });

    const { issuer } = request.authority.metadata;
    const earlier = await db.configSignIn.findUnique({ where: { configId: config.id } });
    if (secret && earlier && earlier.issuer !== issuer) {
      throw conflict(
        `The client secret belongs to ${earlier.issuer}, but the server now signs in with ${issuer}. If you expect that, disconnect first.`,
      );
    }
    const stateHash = hashToken(state);
    const data = {
      stateHash,
      configId: config.id,
      configRevision: config.revision,
      userId: actor.id,
      sealedRequest: platform.secrets.seal(JSON.stringify(request), stateHash),
      returnTo: origin + page.pathname + page.search + page.hash,
      expiresAt: new Date(Date.now() + ATTEMPT_MS),
    };
    // Not audited, as nothing has changed until the person comes back.
    await platform.database.write(async (tx) => {
      await tx.connectAttempt.deleteMany({ where: { expiresAt: { lt: new Date() } } });
      await tx.connectAttempt.create({ data });
    });
    return { authorizationUrl };
  },
});

/** The person must come back where their cookie is, but a caller never gets to send the code to another site. */
function studioOrigin({ settings, localOrigin }: Platform, page: URL): string {
  if (settings.publicOrigin) return settings.publicOrigin;
  if (page.origin === localOrigin || LOOPBACK_NAMES.includes(page.hostname)) return page.origin;
  throw badRequest(`To sign in from ${page.origin}, set SKILLYARD_URL to the studio's public address.`);
}
