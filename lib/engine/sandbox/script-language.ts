export type ScriptLanguage = "python" | "javascript" | "typescript" | "shell" | "powershell";

const BY_EXTENSION: [RegExp, ScriptLanguage][] = [
  [/\.py$/i, "python"],
  [/\.[cm]?js$/i, "javascript"],
  [/(?<!\.d)\.[cm]?ts$/i, "typescript"],
  [/\.(ba)?sh$/i, "shell"],
  [/\.ps1$/i, "powershell"],
];

const BY_SHEBANG: [RegExp, ScriptLanguage][] = [
  [/\b(python[\d.]*|uv run)\b/, "python"],
  [/\b(tsx|ts-node|deno|bun)\b/, "typescript"],
  [/\bnode(js)?\b/, "javascript"],
  [/\b(ba|da|z)?sh\b/, "shell"],
  [/\bpwsh\b/, "powershell"],
];

/** By its extension, or else by the shebang at the start of its text. */
export function languageOf(path: string, start = ""): ScriptLanguage | undefined {
  const shebang = /^#!.*/.exec(start)?.[0] ?? "";
  return (BY_EXTENSION.find(([pattern]) => pattern.test(path)) ??
    BY_SHEBANG.find(([pattern]) => pattern.test(shebang)))?.[1];
}

/** Without reading it. Archives often lose the executable bit, so a bare name in a folder of scripts counts too. */
export function mayBeScript({ path, executable }: { path: string; executable?: boolean }): boolean {
  const bare = /(^|\/)[^/.]+$/.test(path);
  return languageOf(path) !== undefined || (bare && (executable === true || /(^|\/)(scripts|bin)\//.test(path)));
}
