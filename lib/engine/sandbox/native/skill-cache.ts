import { createHash } from "node:crypto";
import { existsSync, utimesSync } from "node:fs";
import { chmod, mkdir, mkdtemp, readdir, rename, rm, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { languageOf, mayBeScript } from "../script-language";
import type { SkillFolder } from "../types";

const MOST_CACHE_BYTES = 256 * 1024 * 1024;
const BLOCK_BYTES = 4096;

/** Skills as folders on disk, one for each digest. A folder's name starts with its size, and its time is its last use. */
export class SkillCache {
  readonly #inUse = new Set<{ folder: string }>();

  constructor(
    private readonly dir: string,
    private readonly mostBytes = MOST_CACHE_BYTES,
  ) {}

  async use<Result>(skill: SkillFolder, work: (folder: string) => Promise<Result>): Promise<Result> {
    const bytes = skill.files.reduce((sum, file) => sum + file.size + BLOCK_BYTES, BLOCK_BYTES);
    const folder = path.join(this.dir, `${bytes}-${createHash("sha256").update(skill.digest).digest("hex")}`);
    const use = { folder };
    this.#inUse.add(use);
    try {
      if (!existsSync(folder)) await this.#stage(skill, folder);
      utimesSync(folder, new Date(), new Date());
      return await work(folder);
    } finally {
      this.#inUse.delete(use);
    }
  }

  async #stage(skill: SkillFolder, folder: string): Promise<void> {
    await mkdir(this.dir, { recursive: true, mode: 0o700 });
    const partial = { folder: await mkdtemp(`${folder}-`) };
    this.#inUse.add(partial);
    try {
      await writeSkill(skill, partial.folder);
      await rename(partial.folder, folder);
    } catch (error) {
      await rm(partial.folder, { recursive: true, force: true });
      // Another run may have staged the same skill meanwhile.
      if (!existsSync(folder)) throw error;
    } finally {
      this.#inUse.delete(partial);
    }
    await this.#prune();
  }

  async #prune(): Promise<void> {
    const entries = await Promise.all(
      (await readdir(this.dir)).map(async (name) => {
        const folder = path.join(this.dir, name);
        const used = (await stat(folder).catch(() => undefined))?.mtimeMs ?? 0;
        return { folder, used, bytes: Number.parseInt(name, 10) || 0 };
      }),
    );
    let total = 0;
    for (const { folder, bytes } of entries.sort((a, b) => b.used - a.used)) {
      total += bytes;
      if (total <= this.mostBytes || [...this.#inUse].some((use) => use.folder === folder)) continue;
      // Moved first, so that no run finds half a skill.
      const leaving = `${folder}-old`;
      await rename(folder, leaving).catch(() => undefined);
      await rm(leaving, { recursive: true, force: true });
    }
  }
}

/** Modes are set outright, since the script may run as another user whatever the umask. */
async function writeSkill(skill: SkillFolder, root: string): Promise<void> {
  for (const file of skill.files) {
    const target = path.join(root, file.path);
    await mkdir(path.dirname(target), { recursive: true });
    await writeFile(target, withUnixLines(file.path, Buffer.from(await skill.readFile(file.path))));
    await chmod(target, file.executable || mayBeScript(file) ? 0o755 : 0o644);
    for (let dir = path.dirname(target); dir.startsWith(root); dir = path.dirname(dir)) await chmod(dir, 0o755);
  }
}

/** Neither Bash nor a shebang copes with the byte order mark and line ends that Windows editors save. */
function withUnixLines(filePath: string, content: Buffer): Buffer {
  const start = new TextDecoder().decode(content.subarray(0, 200));
  const language = languageOf(filePath, start);
  if (language !== "shell" && !(language && language !== "powershell" && start.startsWith("#!"))) return content;
  const text = content.toString("latin1").replace(/^\xEF\xBB\xBF/, "");
  return Buffer.from(text.replace(language === "shell" ? /\r\n/g : /\r\n/, "\n"), "latin1");
}
