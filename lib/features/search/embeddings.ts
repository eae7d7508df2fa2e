import type { Embedder } from "@/lib/engine/embeddings/embedder";
import type { Platform } from "@/lib/platform/platform";
import { ActiveModel } from "./active-model";
import { parseSearchSettings } from "./search-settings";

/** How long another server's change of the settings may go unnoticed by searches. */
const FRESH_MS = 1000;

/** The workspace's embedding model. */
export class Embeddings {
  /** How many pieces of tracked work are under way, and how many have failed. */
  readonly work = { running: 0, failed: 0 };
  #model: ActiveModel | null = null;
  #retiring = new Set<ActiveModel>();
  #stored = { revision: -1, searchSettings: "" };
  #freshUntil = 0;
  #closed = false;

  constructor(private platform: Platform) {}

  /** Null while there is none to use. The vectors of documents are stored, so each text is embedded once. */
  async current(): Promise<Embedder | null> {
    if (Date.now() >= this.#freshUntil) await this.refresh();
    return this.#model?.embedder ?? null;
  }

  /** Tells of vectors that are still being made. */
  track(work: Promise<unknown>): void {
    this.work.running++;
    void work.catch(() => this.work.failed++).then(() => this.work.running--);
  }

  /** Starts the model that the settings name, unless it has been started. Null while embeddings are off. */
  async refresh({ restart = false } = {}): Promise<ActiveModel | null> {
    if (this.#closed) return null;
    const select = { revision: true, searchSettings: true };
    const stored = await this.platform.database.read.workspace.findUniqueOrThrow({ where: { id: 1 }, select });
    // Reads may end in another order than they began.
    if (this.#closed || stored.revision < this.#stored.revision) return this.#model;
    if (restart || stored.searchSettings !== this.#stored.searchSettings || this.#model?.wantsRestart) {
      const settings = parseSearchSettings(this.platform, stored.searchSettings);
      const old = this.#model;
      const retired = old?.retire().then(() => this.#retiring.delete(old));
      if (old) this.#retiring.add(old);
      // Two downloads would share a folder.
      const turn = old?.embedder ? undefined : retired;
      this.#model = settings.source === "off" ? null : new ActiveModel(this.platform, settings, turn);
    }
    this.#stored = stored;
    this.#freshUntil = Date.now() + FRESH_MS;
    return this.#model;
  }

  async close(): Promise<void> {
    this.#closed = true;
    const models = [this.#model, ...this.#retiring];
    this.#model = null;
    await Promise.all(models.map((model) => model?.stop()));
  }
}
