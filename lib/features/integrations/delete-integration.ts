import { z } from "zod";
import { change } from "@/lib/platform/operation/change";
import { operation } from "@/lib/platform/operation/operation";
import { recordDeletion } from "../access/named-resources";
import { DONE, done, handleSchema } from "../field-schemas";
import { demandEveryConfig, manageIntegration } from "./find-integration";
import { OpenConnections } from "./open-connections";

export const deleteIntegration = operation({
  route: { method: "DELETE", path: "/integrations/{name}", summary: "Delete an integration with its configs" },
  input: z.object({ name: handleSchema }),
  output: done,
  permission: manageIntegration,
  async handler({ context, subject: integration }) {
    const deleted = await change(context, async (change) => {
      const configs = await demandEveryConfig(change.tx, context.actor, integration);
      for (const { id, name } of configs) {
        await recordDeletion(change, "config", { id, name: `${integration.name}/${name}` });
      }
      await change.tx.integration.delete({ where: { id: integration.id } });
      await recordDeletion(change, "integration", integration);
      return configs;
    });
    for (const { id } of deleted) context.platform.service(OpenConnections).retire(id);
    return DONE;
  },
});
