const MB = 1024 * 1024;

export const DOCUMENT_LIMITS = {
  bytes: 20 * MB,
  characters: 5_000_000,
  passages: 15_000,
  pages: 2_000,
  rows: 100_000,
  seconds: 60,
  memoryBytes: 600 * MB,
};

export type DocumentLimits = typeof DOCUMENT_LIMITS;
