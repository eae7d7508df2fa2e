import { posix } from "node:path";
import { stopAt } from "./channels.mjs";
import { loadJustBash } from "./packages.mjs";

const { InMemoryFs } = await loadJustBash();

/** @import { FsEntry } from "just-bash" */
/** @import { ChildJob, Entry } from "../protocol" */

/** @param {string} path */
const writableArea = (path) => /^\/(work|tmp)\//.exec(path)?.[1];

/** @param {FsEntry | undefined} entry */
const sizeOf = (entry) => (entry && "content" in entry ? entry.content.length : 0);

/** Every change to just-bash's file system ends in this map, so the rules are kept here. @extends {Map<string, FsEntry>} */
class GuardedEntries extends Map {
  guarded = false;
  mostBytes = 0;
  /** @type {Record<string, number>} */
  #used = {};

  /** @param {string} path @param {FsEntry} [entry] */
  #account(path, entry) {
    const area = writableArea(path);
    if (!area && this.guarded) throw new Error(`EROFS: read-only file system, '${path}'`);
    if (!area) return;
    this.#used[area] = (this.#used[area] ?? 0) + sizeOf(entry) - sizeOf(this.get(path));
    if (this.#used[area] > this.mostBytes) stopAt("disk");
  }

  /** @override @param {string} path @param {FsEntry} entry */
  set(path, entry) {
    if (path === "/dev/null" && this.guarded) return this;
    this.#account(path, entry);
    return super.set(path, entry);
  }

  /** @override @param {string} path */
  delete(path) {
    this.#account(path);
    return super.delete(path);
  }
}

/** All that a job's interpreters share: its files, its limits and what it has to report. */
export class Machine {
  fs = new InMemoryFs();
  /** @type {Set<string>} */
  problems = new Set();
  #entries = new GuardedEntries();

  /** @param {ChildJob} job */
  constructor(job) {
    this.job = job;
    this.deadline = Date.now() + job.limits.seconds * 1000;
    this.#entries.mostBytes = job.limits.diskBytes;
    Object.assign(this.fs, { data: this.#entries });
    followLinks(this.fs);
    this.setUp(() => this.#add([...["/", "/work", "/tmp"].map((path) => ({ path, mode: 0o755 })), ...job.entries]));
  }

  /** Runs `change` with every folder writable. @template T @param {() => T} change */
  setUp(change) {
    this.#entries.guarded = false;
    const result = change();
    this.#entries.guarded = true;
    return result;
  }

  /** @param {Entry[]} entries */
  #add(entries) {
    const mtime = new Date();
    for (const { path, mode, content, target } of entries) {
      if (path !== "/") this.fs.mkdirSync(posix.dirname(path), { recursive: true });
      if (content) this.#entries.set(path, { type: "file", content, mode, mtime });
      else if (target) this.#entries.set(path, { type: "symlink", target, mode, mtime });
      else this.#entries.set(path, { type: "directory", mode, mtime });
    }
  }

  /** The skill, the work folder and the temporary files. @returns {Entry[]} */
  snapshot() {
    return [...this.#entries]
      .filter(([path]) => /^\/(skill|work|tmp)\//.test(path))
      .map(([path, entry]) => ({
        path,
        mode: entry.mode,
        content: "content" in entry ? /** @type {Uint8Array} */ (entry.content) : undefined,
        target: "target" in entry ? entry.target : undefined,
      }));
  }

  /** Replaces the work folder and the temporary files. @param {Entry[]} entries */
  restore(entries) {
    for (const path of this.#entries.keys()) if (writableArea(path)) this.#entries.delete(path);
    this.#add(entries);
  }

  workFolder() {
    /** @type {import("../../types").WorkFolder} */
    const work = new Map();
    const links = [];
    for (const { path, content, target } of this.snapshot()) {
      if (writableArea(path) !== "work") continue;
      const name = path.slice("/work/".length);
      if (content) work.set(name, content);
      else if (target) links.push(name);
    }
    return work.size > this.job.mostFiles ? stopAt("files") : { work, links };
  }
}

/** just-bash follows symbolic links when it reads a file, but these methods take their paths literally. @param {any} fs */
function followLinks(fs) {
  const whole = fs.resolvePathWithSymlinks.bind(fs);
  const parents = fs.resolveIntermediateSymlinks.bind(fs);
  const resolvers = {
    writeFileSync: [whole],
    appendFile: [whole],
    mkdirSync: [whole],
    readdirWithFileTypes: [whole],
    chmod: [whole],
    cp: [whole, whole],
    mv: [parents, parents],
    rm: [parents],
  };
  for (const [name, each] of Object.entries(resolvers)) {
    const method = fs[name].bind(fs);
    fs[name] = (/** @type {unknown[]} */ ...args) => method(...args.map((arg, index) => each[index]?.(arg) ?? arg));
  }
}
