/** Turns texts into vectors of length 1, so that the dot product of two says how close they are in meaning. */
export interface Embedder {
  /** Names the model. Vectors compare only with others of the same key. */
  key: string;
  /** Someone is waiting for a query, so it goes ahead of documents. */
  query(text: string): Promise<Float32Array>;
  documents(texts: string[]): Promise<Float32Array[]>;
}

export function unitVector(values: ArrayLike<number>): Float32Array {
  const vector = Float32Array.from(values);
  const length = Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0)) || 1;
  return vector.map((value) => value / length);
}

/** Small models read no further, and some endpoints refuse a longer text. */
const MAX_CHARACTERS = 1500;

export const clip = (text: string) => text.slice(0, MAX_CHARACTERS).toWellFormed();
