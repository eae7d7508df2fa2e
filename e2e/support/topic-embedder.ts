import { vi } from "vitest";

const TOPICS = [/refund|money back|repay/i, /train|railway/i];

/** A ranker's `Meaning`, whose embedder knows two topics. Other documents and other queries are unlike anything. */
export function topicMeaning() {
  const vectorOf = (text: string, otherwise: number) => {
    const topic = TOPICS.findIndex((pattern) => pattern.test(text));
    const vector = new Float32Array(TOPICS.length + 2);
    vector[topic < 0 ? TOPICS.length + otherwise : topic] = 1;
    return vector;
  };
  const model = {
    key: "topics",
    query: vi.fn(async (text: string) => vectorOf(text, 0)),
    documents: vi.fn(async (texts: string[]) => texts.map((text) => vectorOf(text, 1))),
  };
  return { model, embedder: vi.fn(async () => model), track: vi.fn(), onError: vi.fn() };
}
