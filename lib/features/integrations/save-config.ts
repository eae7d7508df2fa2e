import { newId } from "@/lib/platform/ids";
import { change } from "@/lib/platform/operation/change";
import { operation } from "@/lib/platform/operation/operation";
import { recordCreation, recordUpdate, refuseTakenName } from "../access/named-resources";
import { configTarget, isAwaitedByOthers } from "../agents/agent-uses";
import { saved } from "../field-schemas";
import { endSecretGrants } from "../scripts/end-secret-grants";
import { configColumns, configSchema } from "./config-columns";
import { findIntegration, onConfig } from "./find-integration";
import { OpenConnections } from "./open-connections";
import { checkConfig, configStatus, configStatusSchema } from "./test-config";

/** A sign-in was given for these, and goes when one of them changes. */
const SIGNED_IN_FOR = ["url", "authType", "authName", "sealedSecret", "scope"] as const;

/** And these are what a secret was granted to scripts as. A new value of the same credential keeps its grants. */
const GRANTED_AS = ["url", "program", "authType"] as const;

const savedAndTested = saved.extend(configStatusSchema.shape);

export const createConfig = operation({
  route: { method: "POST", path: "/integrations/{integration}/configs", summary: "Create a config and test it" },
  input: configSchema,
  output: savedAndTested,
  permission: { name: "signed in", check: (context, input) => findIntegration(context, input.integration) },
  async handler({ context, input, subject: integration }) {
    const id = newId("cfg");
    const key = { integrationId: integration.id, name: input.name };
    const config = await change(context, async (change) => {
      const { tx, revision } = change;
      refuseTakenName("config", input.name, await tx.integrationConfig.count({ where: key }));
      refuseTakenName(
        "config",
        input.name,
        await isAwaitedByOthers(tx, context.actor, configTarget(integration.name, input.name)),
      );
      await recordCreation(change, context.actor, "config", { id, name: `${integration.name}/${input.name}` });
      const data = {
        ...key,
        ...configColumns(context, integration, id, input),
        id,
        revision,
        creatorId: context.actor.id,
      };
      return tx.integrationConfig.create({ data });
    });
    return { id, changed: true, ...(await checkConfig(context, integration, config)) };
  },
});

export const updateConfig = operation({
  route: {
    method: "PUT",
    path: "/integrations/{integration}/configs/{name}",
    summary: "Change a config and test it. A new address clears the stored secret",
  },
  input: configSchema,
  output: savedAndTested,
  permission: onConfig("manage"),
  async handler({ context, input, subject: { integration, audited } }) {
    const { id } = audited;
    const { config, changed } = await change(context, async (change) => {
      const { tx, revision } = change;
      const before = await tx.integrationConfig.findUniqueOrThrow({ where: { id } });
      const columns = configColumns(context, integration, id, input, before);
      if (!recordUpdate(change, "config", audited, before, columns).changed) return { config: before, changed: false };
      const tools = columns.url === before.url && columns.program === before.program ? before.tools : null;
      const connectedAt = SIGNED_IN_FOR.every((column) => columns[column] === before[column])
        ? before.connectedAt
        : null;
      if (!connectedAt) await tx.configSignIn.deleteMany({ where: { configId: id } });
      if (GRANTED_AS.some((column) => columns[column] !== before[column])) await endSecretGrants(change, audited);
      const data = { ...columns, revision, tools, connectedAt, checkStatus: null, checkMessage: null };
      return { config: await tx.integrationConfig.update({ where: { id }, data }), changed: true };
    });
    if (changed) context.platform.service(OpenConnections).retire(id);
    const status = config.checkStatus === "ok" ? configStatus(config) : await checkConfig(context, integration, config);
    return { id, changed, ...status };
  },
});
