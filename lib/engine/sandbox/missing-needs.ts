import type { BackEndName } from "./types";

const NEEDS: { kind: string; patterns: RegExp[]; advice: Record<BackEndName, string> }[] = [
  {
    kind: "Python package",
    patterns: [/No module named '?([\w.]{1,100})/g],
    advice: {
      native: "An admin can install it in a Python environment, and name that in Settings.",
      portable: "The portable sandbox has only part of Python's standard library. Packages need the native sandbox.",
    },
  },
  {
    kind: "Node package",
    patterns: [/Cannot find (?:module|package) '([\w@][\w@/.:-]{0,100})'/g],
    advice: {
      native: "Only Node's own modules and the skill's files can be imported, so bundle it into the skill.",
      portable: "The portable sandbox has only some of Node's own modules, and no packages.",
    },
  },
  {
    kind: "program",
    patterns: [
      /(?:^|: )([\w.+-]{1,100}): command not found$/gm,
      /sh: \d+: ([\w.+-]{1,100}): not found$/gm,
      /env: ['‘]([\w.+-]{1,100})['’]: No such file/g,
      /spawn(?:Sync)? ([\w.+-]{1,100}) ENOENT/g,
      /in _execute_child\n.*\nFileNotFoundError: .{0,50}: '([\w.+-]{1,100})'/g,
    ],
    advice: {
      native: "An admin can install it on the server, in /usr/bin.",
      portable: "The portable sandbox has only common shell commands. Other programs need the native sandbox.",
    },
  },
];

const MOST_NAMED = 5;

/** Names the packages and programs that a script's errors say it lacks. */
export function missingNeeds(stderr: string, backEnd: BackEndName): string[] {
  return NEEDS.flatMap(({ kind, patterns, advice }) => {
    const names = new Set(patterns.flatMap((pattern) => [...stderr.matchAll(pattern)].map((match) => match[1])));
    return [...names]
      .slice(0, MOST_NAMED)
      .map((name) => `The script needs the ${kind} "${name}", which is not installed. ${advice[backEnd]}`);
  });
}
