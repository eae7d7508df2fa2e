import pLimit from "p-limit";
import { z } from "zod";
import type { Context } from "@/lib/platform/operation/context";
import { operation, signedIn } from "@/lib/platform/operation/operation";
import { handleSchema, textSchema } from "../../field-schemas";
import { Catalog } from "../../skills/catalog";
import { LATEST } from "../../skills/skill-ref";
import { findOverlap, overlapSchema } from "./find-overlap";
import { Rivals } from "./rivals";

/** The latest version of each skill that a model could be offered. The catalog's own index also ranks by bodies. */
class CatalogRivals {
  #rivals = new Rivals();
  #oneAtATime = pLimit(1);

  async unsafeGet({ db, platform, revision, cachedForParts }: Context): Promise<Rivals> {
    await cachedForParts("catalog-rivals", () =>
      this.#oneAtATime(async () => {
        const entries = await platform.service(Catalog).unsafeList(revision, "name");
        const where = { modelInvocable: false, labels: { some: { name: LATEST } } };
        const rows = await db.skillVersion.findMany({ where, select: { skillId: true } });
        const manual = new Set(rows.map(({ skillId }) => skillId));
        await this.#rivals.update(
          entries.filter(({ id, archived, blocked }) => !archived && !blocked && !manual.has(id)),
        );
      }),
    );
    return this.#rivals;
  }
}

export const overlapInCatalog = operation({
  route: {
    method: "POST",
    path: "/overlap",
    summary: "The skills that a description would compete with, among those that you may read. It changes nothing",
  },
  input: z.object({
    name: textSchema(200),
    description: textSchema(10_000),
    id: handleSchema.optional().describe("The skill that it is for, which is no rival of its own"),
  }),
  output: overlapSchema,
  permission: signedIn,
  scopes: ["read"],
  handler: async ({ context, input }) =>
    findOverlap(context, await context.platform.service(CatalogRivals).unsafeGet(context), input),
});
