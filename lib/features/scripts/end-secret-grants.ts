import type { Change } from "@/lib/platform/operation/change";

export async function endSecretGrants({ tx, audit }: Change, config: { id: string; name: string }): Promise<void> {
  const { count } = await tx.scriptGrant.deleteMany({ where: { configId: config.id } });
  if (count > 0) audit({ action: "config.script_grants_ended", subject: config, detail: { grants: count } });
}
