import { redact } from "@/lib/engine/redact";
import type { ScriptResult, WorkFolder } from "@/lib/engine/sandbox/types";

const SHORTEST_FRAGMENT = 4;

/** `given` is the work folder that the script began with. What it left alone stays as it is. */
export function removeSecrets(result: ScriptResult, given: WorkFolder, secrets: string[]): ScriptResult {
  if (secrets.length === 0) return result;
  // Latin-1 maps each byte to one character, so binary files are searched too, and otherwise keep their bytes.
  const inBytes = secrets.flatMap((secret) => [
    secret,
    Buffer.from(secret).toString("latin1"),
    Buffer.from(secret, "utf16le").toString("latin1"),
  ]);
  const problems = [...result.problems];
  const work: WorkFolder = new Map();
  for (const [path, bytes] of result.work) {
    const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const before = given.get(path);
    if (before && buffer.equals(before)) work.set(path, bytes);
    else if (!before && redact(path, secrets) !== path) problems.push(`${path} was not kept: its name holds a secret.`);
    else {
      const text = buffer.toString("latin1");
      const clean = redact(text, inBytes);
      work.set(path, clean === text ? bytes : Buffer.from(clean, "latin1"));
      if (clean !== text) problems.push(`A secret was removed from ${path}.`);
    }
  }
  const mayBeCut = result.exitCode === null || result.problems.length > 0;
  const cleanStream = (text: string) =>
    mayBeCut ? withoutCutSecret(redact(text, secrets), secrets) : redact(text, secrets);
  return {
    exitCode: result.exitCode,
    stdout: cleanStream(result.stdout),
    stderr: cleanStream(result.stderr),
    // A host's name is lower-cased on its way into a refusal.
    problems: problems.map((problem) => redact(problem, [...secrets, ...secrets.map((text) => text.toLowerCase())])),
    work,
  };
}

/** A limit can end the output in the middle of a secret. */
function withoutCutSecret(text: string, secrets: string[]): string {
  let longest = 0;
  for (const secret of secrets) {
    for (let length = SHORTEST_FRAGMENT; length < secret.length; length++) {
      if (length > longest && text.endsWith(secret.slice(0, length))) longest = length;
    }
  }
  return text.slice(0, text.length - longest);
}
