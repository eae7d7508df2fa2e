import type { z } from "zod";
import type { Context } from "@/lib/platform/operation/context";
import { impactOf } from "../skills/impact";
import { inBatches, type Publishable, planVersions } from "../skills/publish-skills";
import { LATEST, versionNumberAt } from "../skills/skill-ref";
import type { withheldInSchema } from "./import-schemas";

type WithheldIn = z.infer<typeof withheldInSchema>;

/** For each skill, the released agents that publishing it would leave with unbound tools or sources. Ask before publishing. */
export async function findWithheld(
  context: Context,
  repositoryId: string | null,
  skills: Publishable[],
  label = LATEST,
) {
  const withheld = new Map<Publishable, WithheldIn>();
  const lookUp = (skill: Publishable) => withheld.get(skill) ?? { agents: [], hidden: 0 };
  const needy = skills.filter(({ manifest }) => manifest.requiredTools.length + manifest.knowledge.length > 0);
  if (!repositoryId || needy.length === 0) return lookUp;

  const uses = await context.db.agentUse.groupBy({ by: ["target"], where: { live: true } });
  const used = new Set(uses.map(({ target }) => target));
  for (const batch of inBatches(needy)) {
    for (const { id, found, version, labels: held, refusal } of await planVersions(context.db, repositoryId, batch)) {
      const labels = [LATEST, label].filter((name) => versionNumberAt(name, held) !== version);
      if (!id || !used.has(id) || refusal || labels.length === 0) continue;
      const { requiredTools, knowledge } = found.manifest;
      const { attachments, hidden } = await impactOf(context, id, { labels, version, requiredTools, knowledge });
      const agents = attachments.flatMap(({ agent, live, effect }) => (live && effect === "withheld" ? agent : []));
      withheld.set(found, { agents: [...new Set(agents)], hidden: hidden.withheldLive });
    }
  }
  return lookUp;
}
