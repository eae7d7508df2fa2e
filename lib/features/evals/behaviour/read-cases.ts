import { posix } from "node:path";
import { z } from "zod";
import { describeError } from "@/lib/engine/describe-error";
import { type BehaviourCase, caseSchema } from "@/lib/engine/evals/behaviour/case-schema";
import { listChecks } from "@/lib/engine/evals/behaviour/checks";
import { EVALS_FOLDER, EVALS_PATH } from "@/lib/engine/evals/behaviour/evals-path";
import { workFolderProblem } from "@/lib/engine/runtime/work-folder";
import { workPath } from "@/lib/engine/runtime/work-path";
import type { WorkFolder } from "@/lib/engine/sandbox/types";
import { decodeText } from "@/lib/engine/skill-format/decode-text";
import type { SkillFile } from "@/lib/engine/skill-format/types";
import { describeIssues } from "../../describe-issues";

const MOST_BYTES = 2 * 2 ** 20;
const MOST_CASES = 200;

interface Snapshot {
  files: SkillFile[];
  readFile(path: string): Promise<Uint8Array>;
}

export type ReadCase = BehaviourCase & { attachFiles(): Promise<WorkFolder> };

const entriesSchema = z.array(z.unknown()).min(1);
const fileSchema = z.union([entriesSchema, z.object({ evals: entriesSchema }).transform(({ evals }) => evals)]);
const idSchema = z.object({ id: z.union([z.string().min(1), z.number()]) });

/** The sound cases of a version, and a sentence for each that is not. `hash` is null when it has no evals file. */
export async function readCases(snapshot: Snapshot) {
  const file = snapshot.files.find(({ path }) => path === EVALS_PATH);
  const read = { hash: file?.hash ?? null, cases: [] as ReadCase[], problems: [] as string[] };
  if (!file) return read;
  const entries =
    file.size > MOST_BYTES
      ? `is larger than ${MOST_BYTES / 2 ** 20} MB.`
      : entriesIn(decodeText(await snapshot.readFile(EVALS_PATH)));
  if (typeof entries === "string") return { ...read, problems: [`${EVALS_PATH} ${entries}`] };

  const paths = new Set(snapshot.files.map(({ path }) => path));
  const ids = new Set<string>();
  for (const [index, entry] of entries.entries()) {
    const id = String(idSchema.safeParse(entry).data?.id ?? index + 1);
    try {
      if (ids.has(id)) throw new Error("An earlier case has the same id.");
      ids.add(id);
      read.cases.push(readCase(id, entry, paths, snapshot));
    } catch (error) {
      read.problems.push(`Case ${id} in ${EVALS_PATH}: ${describeError(error)}`);
    }
  }
  return read;
}

function entriesIn(text: string): unknown[] | string {
  try {
    const entries = fileSchema.safeParse(JSON.parse(text)).data;
    if (!entries) return 'needs a list of at least one case under "evals".';
    return entries.length > MOST_CASES ? `has ${entries.length} cases, and the limit is ${MOST_CASES}.` : entries;
  } catch (error) {
    return `is not valid JSON. ${describeError(error)}`;
  }
}

function readCase(id: string, entry: unknown, paths: Set<string>, { readFile }: Snapshot): ReadCase {
  const { data, error } = caseSchema.safeParse(entry);
  if (error) throw new Error(describeIssues(error.issues));
  if (listChecks(data.checks).length + data.assertions.length === 0) {
    throw new Error("It tests nothing. Give it assertions, an expected_output or checks.");
  }
  const files = data.files.map(({ path: written, content }) => {
    const path = workPath(written);
    if (content !== undefined) return { path, read: async () => Buffer.from(content) };
    const source = [path, posix.join(EVALS_FOLDER, path)].find((each) => paths.has(each));
    if (!source) throw new Error(`The skill has no file "${written}" to attach.`);
    if (source === EVALS_PATH) throw new Error("It attaches the file that holds the answers.");
    return { path, read: () => readFile(source) };
  });
  const clash = workFolderProblem(
    [],
    files.map(({ path }) => ({ path, hash: path, size: 0 })),
  );
  if (clash) throw new Error(clash);
  const attachFiles = async () =>
    new Map(await Promise.all(files.map(async ({ path, read }) => [path, await read()] as const)));
  return { ...data, id, attachFiles };
}
