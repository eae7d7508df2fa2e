import type { Embedder } from "@/lib/engine/embeddings/embedder";

/** The workspace's embedding model. */
export class Embeddings {
  #work = new Set<Promise<unknown>>();

  /** Null while there is none to use. The vectors of documents are stored, so each text is embedded once. */
  async current(): Promise<Embedder | null> {
    return null;
  }

  /** Tells of vectors that are still being made. A failure is shown in Settings. */
  track(work: Promise<unknown>): void {
    this.#work.add(work);
    const done = () => this.#work.delete(work);
    work.then(done, done);
  }
}
