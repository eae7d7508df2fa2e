import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { logError } from "@/lib/platform/log";
import type { Platform } from "@/lib/platform/platform";
import { Catalog } from "../skills/catalog";
import type { ActiveModel } from "./active-model";
import { Embeddings } from "./embeddings";
import { WorkspaceSkillIndex } from "./workspace-skill-index";

/** Long enough to find that a change has left nothing to do. */
const GLANCE_MS = 100;

export const statusSchema = z.object({
  state: z.enum(["off", "indexing", "ready"]).describe("`indexing` until every skill has its vector"),
  download: z.object({ bytes: z.number(), total: z.number() }).nullable(),
  texts: z.number().describe("How many texts have been given a vector since the model started"),
  error: z.string().nullable(),
});

interface Pass {
  model: ActiveModel;
  revision: number;
  outcome?: "complete" | "failed";
}

/** Sees to it that every skill has its vector. */
export class SkillVectors {
  #pass?: Pass;

  constructor(private platform: Platform) {}

  /** Starts whatever is missing, and does not wait for it. */
  async status({ revision }: { revision: number }): Promise<z.infer<typeof statusSchema>> {
    const embeddings = this.platform.service(Embeddings);
    const model = await embeddings.refresh();
    if (!model) return { state: "off", download: null, texts: 0, error: null };
    let pass = this.#pass;
    if (pass?.model !== model || (!model.resting && (pass.revision < revision || pass.outcome === "failed"))) {
      pass = { model, revision };
      this.#pass = pass;
      await Promise.race([this.#run(pass), sleep(GLANCE_MS)]);
    }
    const ready = pass.outcome === "complete" && pass.revision >= revision && embeddings.work.running === 0;
    const { download, texts, failure } = model;
    return { state: ready ? "ready" : "indexing", download, texts, error: failure?.message ?? null };
  }

  async #run(pass: Pass): Promise<void> {
    const { work } = this.platform.service(Embeddings);
    const { failed } = work;
    try {
      await pass.model.started;
      if (pass.model.embedder) {
        await this.platform.service(Catalog).prepare(pass.revision);
        await this.platform.service(WorkspaceSkillIndex).ranker.embed();
        if (work.failed === failed) pass.outcome = "complete";
      }
    } catch (error) {
      logError("Embedding the catalog", error);
    }
    pass.outcome ??= "failed";
  }
}
