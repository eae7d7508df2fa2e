import { change } from "@/lib/platform/operation/change";
import { operation } from "@/lib/platform/operation/operation";
import { DONE, done } from "../field-schemas";
import { configInput, onConfig } from "./find-integration";
import { OpenConnections } from "./open-connections";

export const disconnectConfig = operation({
  route: {
    method: "POST",
    path: "/integrations/{integration}/configs/{name}/disconnect",
    summary: "Forget a config's OAuth sign-in",
  },
  input: configInput,
  output: done,
  permission: onConfig("manage"),
  async handler({ context, subject: { audited } }) {
    const { id } = audited;
    await change(context, async ({ tx, revision, audit }) => {
      const { count } = await tx.configSignIn.deleteMany({ where: { configId: id } });
      if (count === 0) return;
      const data = { revision, connectedAt: null, checkStatus: null, checkMessage: null };
      await tx.integrationConfig.update({ where: { id }, data });
      audit({ action: "config.disconnected", subject: audited });
    });
    context.platform.service(OpenConnections).retire(id);
    return DONE;
  },
});
