import { posix } from "node:path";

/** Where scripts see the work folder, which a model may repeat. */
export const WORK_FOLDER = "/work";

const DEEPEST = 16;

/** A path below the work folder, in the one form in which it is stored. Throws a sentence for any other. */
export function workPath(written: string): string {
  const path = posix.relative(WORK_FOLDER, posix.resolve(WORK_FOLDER, written.replaceAll("\\", "/")));
  const parts = path.split("/");
  if (path === "" || parts[0] === "..")
    throw new Error(`"${written}" is not a file in the work folder. Use a relative path.`);
  if (/[\p{Cc}\p{Cs}]/u.test(path) || parts.length > DEEPEST || parts.some((part) => Buffer.byteLength(part) > 255)) {
    throw new Error(
      `A file's path has no control characters, at most ${DEEPEST} parts, and at most 255 bytes in each.`,
    );
  }
  return path;
}
