import { existsSync, realpathSync } from "node:fs";
import path from "node:path";

/** A host file or folder that the sandbox shows read-only, or a symbolic link that it makes. */
export type Shown = { at: string; from: string } | { at: string; linkTo: string };

export const isBelow = (file: string, dir: string) => file.startsWith(`${dir}/`);

/** Those that exist, each at its own path. */
export function shownInPlace(paths: string[]): Shown[] {
  return paths.filter((at) => existsSync(at)).map((at) => ({ at, from: realpathSync(at) }));
}

/** The system's programs and what they load. Not /usr/local, /usr/src, /opt or the rest of /etc, where people keep things. */
export function systemFiles(): Shown[] {
  const folders = shownInPlace(["bin", "lib", "lib64", "libexec", "share"].map((name) => `/usr/${name}`));
  const older = shownInPlace(["/bin", "/lib", "/lib64"]).map((shown) =>
    "from" in shown && isBelow(shown.from, "/usr") ? { at: shown.at, linkTo: shown.from } : shown,
  );
  return [...folders, ...older, ...shownInPlace(["/etc/alternatives", "/etc/ld.so.cache", "/etc/fonts"])];
}

export const certificateFiles = () =>
  shownInPlace(["/etc/ssl/certs", "/etc/ssl/cert.pem", "/etc/pki/tls/certs", "/etc/pki/ca-trust/extracted"]);

/** bubblewrap's options for it. A private folder that lies within a shown one is covered with an empty one. */
export function viewOptions(shown: Shown[], privateDirs: string[]): string[] {
  const covers = shown.flatMap((entry) => {
    if (!("from" in entry)) return [];
    const within = privateDirs.filter((dir) => isBelow(dir, entry.from));
    return within.map((dir) => ({ at: path.join(entry.at, path.relative(entry.from, dir)) }));
  });
  const placed: (Shown | { at: string })[] = [];
  for (const entry of [...shown, ...covers].sort((a, b) => a.at.length - b.at.length)) {
    const above = placed.findLast(({ at }) => at === entry.at || isBelow(entry.at, at));
    const alreadyThere = above && (above.at === entry.at || (isShown(above) && isShown(entry)));
    if (!alreadyThere) placed.push(entry);
  }
  return [
    ...placed.flatMap((entry) => {
      // Left to itself, bubblewrap may make the folders above a mount for its own user alone.
      const above = ["--dir", path.dirname(entry.at)];
      if (!isShown(entry)) return ["--tmpfs", entry.at];
      return [...above, ...("from" in entry ? ["--ro-bind", entry.from] : ["--symlink", entry.linkTo]), entry.at];
    }),
    ...placed.flatMap((entry) => (isShown(entry) ? [] : ["--remount-ro", entry.at])),
  ];
}

const isShown = (entry: { at: string }): entry is Shown => "from" in entry || "linkTo" in entry;
