import { createHash } from "node:crypto";
import type { SkillFolder } from "./types";

export function skillOfTexts(name: string, texts: Record<string, string>): SkillFolder {
  return {
    name,
    digest: createHash("sha256").update(JSON.stringify(texts)).digest("hex"),
    files: Object.entries(texts).map(([path, text]) => ({ path, size: Buffer.byteLength(text), executable: false })),
    readFile: async (path) => Buffer.from(texts[path] ?? ""),
  };
}
