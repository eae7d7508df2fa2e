// Lays out Emscripten's in-memory file system, `FS`, which comes without types.
import { posix } from "node:path";
import { stopAt } from "./channels.mjs";

/** @import { Entry, PythonJob } from "../protocol" */

const READ_ONLY = 69;
const WRITABLE = ["/work", "/tmp"];
let devices = 0;

/**
 * @param {any} FS @param {string} path
 * @param {{ content?: () => Uint8Array, write?: (bytes: Uint8Array) => unknown }} device `content` is asked for once per opening.
 */
export function addDevice(FS, path, { content, write }) {
  const id = FS.makedev(100, devices++);
  FS.registerDevice(id, {
    open: (/** @type {any} */ stream) => Object.assign(stream, { seekable: false }),
    /** @param {any} stream @param {Int8Array} heap @param {number} offset @param {number} length */
    read(stream, heap, offset, length) {
      stream.shared.rest ??= content?.() ?? new Uint8Array();
      const part = stream.shared.rest.subarray(0, length);
      stream.shared.rest = stream.shared.rest.subarray(length);
      heap.set(part, offset);
      return part.length;
    },
    /** @param {unknown} _ @param {Int8Array} heap @param {number} offset @param {number} length */
    write(_, heap, offset, length) {
      write?.(new Uint8Array(heap.buffer, heap.byteOffset + offset, length));
      return length;
    },
  });
  FS.mkdev(path, id);
}

/** @param {any} FS @param {PythonJob} job */
export function mountFiles(FS, { entries, limits }) {
  const { MEMFS } = FS.filesystems;
  for (const folder of WRITABLE) {
    FS.mkdirTree(folder);
    FS.mount(MEMFS, {}, folder);
  }
  for (const { path, mode, content, target } of entries) {
    FS.mkdirTree(content || target ? posix.dirname(path) : path);
    if (target) FS.symlink(target, path);
    if (content) FS.writeFile(path, content, { canOwn: true });
    if (content) FS.chmod(path, mode);
  }

  /** @param {any} node @param {string} path @returns {Entry[]} */
  const below = (node, path) =>
    Object.entries(node.contents).flatMap(([name, child]) => {
      const entry = { path: `${path}/${name}`, mode: child.mode & 0o777 };
      if (FS.isDir(child.mode)) return [entry, ...below(child, entry.path)];
      if (FS.isLink(child.mode)) return { ...entry, target: child.link };
      return { ...entry, content: new Uint8Array(MEMFS.getFileDataAsTypedArray(child)) };
    });
  /** @param {any} node @returns {number} */
  const sizeOf = (node) =>
    FS.isDir(node.mode)
      ? Object.values(node.contents).reduce((sum, child) => sum + sizeOf(child), 0)
      : (node.usedBytes ?? 0);

  /** Counts only growth, and measures anew when that says the folder is full. @param {any} node @param {number} size */
  function reserve(node, size) {
    const more = size - node.usedBytes;
    if (!(more > 0)) return;
    const { mount } = node;
    if (mount.used === undefined || mount.used + more > limits.diskBytes) mount.used = sizeOf(mount.root);
    mount.used += more;
    if (mount.used > limits.diskBytes) stopAt("disk");
  }

  const operations = MEMFS.ops_table.file.stream;
  const { write } = operations;
  operations.write = (/** @type {[any, Int8Array, number, number, number]} */ ...args) => {
    reserve(args[0].node, args[4] + args[3]);
    return write(...args);
  };
  const resize = MEMFS.resizeFileStorage;
  MEMFS.resizeFileStorage = (/** @type {any} */ node, /** @type {number} */ size) => {
    reserve(node, size);
    resize(node, size);
  };
  const permissions = FS.nodePermissions;
  FS.nodePermissions = (/** @type {any} */ node, /** @type {string} */ wanted) =>
    wanted.includes("w") && !FS.isChrdev(node.mode) && !WRITABLE.includes(node.mount.mountpoint)
      ? READ_ONLY
      : permissions(node, wanted);

  const roots = WRITABLE.map((folder) => FS.lookupPath(folder).node);
  return { changeable: () => roots.flatMap((root) => below(root, root.mount.mountpoint)) };
}
