import { z } from "zod";
import { finishSignIn, type SignIn } from "@/lib/engine/connectors/oauth-sign-in";
import { conflict } from "@/lib/platform/errors";
import { change } from "@/lib/platform/operation/change";
import type { Context } from "@/lib/platform/operation/context";
import { operation } from "@/lib/platform/operation/operation";
import { hashToken } from "@/lib/platform/secrets";
import { onConfig } from "./find-integration";
import { OpenConnections } from "./open-connections";
import { checkConfig, configStatusSchema } from "./test-config";

const NO_ATTEMPT = "This sign-in has expired, was already used, or was begun by someone else. Connect again.";
const CHANGED = "The config was changed or connected while you were signing in. Connect again if it still needs it.";

const parameter = z.string().max(16_384);

const ownAttempt = {
  name: "config.manage",
  async check(context: Context, { state }: { state: string }) {
    const attempt = await context.db.connectAttempt.findUnique({
      where: { stateHash: hashToken(state), userId: context.actor.id, expiresAt: { gt: new Date() } },
      include: { config: { select: { name: true, integration: { select: { name: true } } } } },
    });
    if (!attempt) throw conflict(NO_ATTEMPT);
    const { name, integration } = attempt.config;
    return { attempt, ...(await onConfig("manage").check(context, { integration: integration.name, name })) };
  },
};

export const finishConnect = operation({
  route: { method: "POST", path: "/oauth/finish", summary: "Finish an OAuth sign-in, and test its config" },
  input: z.object({
    state: parameter,
    code: parameter.optional(),
    iss: parameter.optional(),
    error: parameter.optional(),
    errorDescription: parameter.optional(),
  }),
  output: configStatusSchema.extend({ config: z.string(), returnTo: z.string() }),
  permission: ownAttempt,
  async handler({ context, input, subject: { attempt, integration, config, audited } }) {
    const { platform } = context;
    const { stateHash, returnTo, configRevision } = attempt;
    const { count } = await platform.database.write((tx) => tx.connectAttempt.deleteMany({ where: { stateHash } }));
    if (count === 0) throw conflict(NO_ATTEMPT);
    if (config.revision !== configRevision) throw conflict(CHANGED);

    const about = { config: audited.name, returnTo };
    const request = JSON.parse(platform.secrets.open(attempt.sealedRequest, stateHash));
    const signIn: SignIn | Error = await finishSignIn(request, input, platform.outbound.fetchNamedBy(config)).catch(
      (error: Error) => error,
    );
    // An outcome, not an error, so that the person still finds their way back. An earlier sign-in stays.
    if (signIn instanceof Error) return { ...about, status: "rejected" as const, message: signIn.message };

    const { id, url } = config;
    const { issuer } = signIn.authority.metadata;
    const row = { url, issuer, sealedSignIn: platform.secrets.seal(JSON.stringify(signIn), id), refreshingUntil: null };
    const connected = await change(context, async ({ tx, revision, audit }) => {
      if (!(await tx.integrationConfig.count({ where: { id, revision: configRevision } }))) throw conflict(CHANGED);
      await tx.configSignIn.upsert({ where: { configId: id }, create: { configId: id, ...row }, update: row });
      audit({ action: "config.connected", subject: audited, detail: { issuer } });
      // A new revision, since it may be another account: what was approved for the last one does not carry over.
      const data = { revision, connectedAt: new Date(), checkStatus: null, checkMessage: null };
      return tx.integrationConfig.update({ where: { id }, data });
    });
    platform.service(OpenConnections).retire(id);
    return { ...about, ...(await checkConfig(context, integration, connected)) };
  },
});
