import type { Embedder } from "@/lib/engine/embeddings/embedder";
import type { Database } from "@/lib/platform/db/database";
import { insertRows } from "@/lib/platform/db/insert-rows";
import { hashToken } from "@/lib/platform/secrets";

const TEXTS_PER_PAGE = 256;

/** The vectors of documents. Only texts that the model has not seen go to it, also after a restart. */
export async function storedVectors(database: Database, embedder: Embedder, texts: string[]): Promise<Float32Array[]> {
  const model = embedder.key;
  const vectors: Float32Array[] = [];
  for (let start = 0; start < texts.length; start += TEXTS_PER_PAGE) {
    const page = texts.slice(start, start + TEXTS_PER_PAGE);
    const hashes = page.map(hashToken);
    const stored = await database.read.embedding.findMany({ where: { model, hash: { in: hashes } } });
    // Copied, since a driver's bytes may start anywhere in a larger buffer.
    const byHash = new Map<string, Float32Array>(
      stored.map(({ hash, vector }) => [hash, new Float32Array(new Uint8Array(vector).buffer)]),
    );
    const unseen = [...new Set(page.filter((_, at) => !byHash.has(hashes[at] as string)))];
    if (unseen.length > 0) {
      const rows = (await embedder.documents(unseen)).map((vector, at) => {
        const hash = hashToken(unseen[at] as string);
        byHash.set(hash, vector);
        return { model, hash, vector: new Uint8Array(vector.slice().buffer) };
      });
      await database.write((tx) => insertRows(tx, "Embedding", rows, { skipDuplicates: true }));
    }
    vectors.push(...hashes.map((hash) => byHash.get(hash) as Float32Array));
  }
  return vectors;
}

export async function forgetOtherModels(database: Database, { key }: Embedder): Promise<void> {
  await database.write((tx) => tx.embedding.deleteMany({ where: { model: { not: key } } }));
}
