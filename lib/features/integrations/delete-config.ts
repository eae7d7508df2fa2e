import { change } from "@/lib/platform/operation/change";
import { operation } from "@/lib/platform/operation/operation";
import { recordDeletion } from "../access/named-resources";
import { DONE, done } from "../field-schemas";
import { configInput, onConfig } from "./find-integration";
import { OpenConnections } from "./open-connections";

export const deleteConfig = operation({
  route: { method: "DELETE", path: "/integrations/{integration}/configs/{name}", summary: "Delete a config" },
  input: configInput,
  output: done,
  permission: onConfig("manage"),
  async handler({ context, subject: { audited } }) {
    await change(context, async (change) => {
      await change.tx.integrationConfig.delete({ where: { id: audited.id } });
      await recordDeletion(change, "config", audited);
    });
    context.platform.service(OpenConnections).retire(audited.id);
    return DONE;
  },
});
