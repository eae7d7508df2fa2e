import { fork } from "node:child_process";
import { overCount, overSize } from "../skill-format/limits";
import { Refusal } from "../skill-format/refusal";
import type { DocumentLimits } from "./document-limits";
import type { readers } from "./reader-child.mjs";

type Readers = typeof readers;
type Failure = { name: string; message: string };

/** The build puts a copy beside the bundle. */
const CHILD = new URL("./reader-child.mjs", import.meta.url);

export async function parseApart<Format extends keyof Readers>(
  format: Format,
  input: Parameters<Readers[Format]>[0],
  limits: DocumentLimits,
): Promise<Awaited<ReturnType<Readers[Format]>>> {
  const env = {} as NodeJS.ProcessEnv;
  const child = fork(CHILD, [JSON.stringify(limits)], {
    serialization: "advanced",
    stdio: ["ignore", "ignore", "inherit", "ipc"],
    execArgv: [],
    env,
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    return await new Promise<never>((resolve, reject) => {
      const tooSlow = overCount("The time needed to read this file", limits.seconds, "seconds");
      timer = setTimeout(() => reject(new Refusal(tooSlow)), limits.seconds * 1000);
      child.on("error", reject);
      child.on("exit", (status, signal) => {
        if (signal === "SIGKILL")
          reject(new Refusal(overSize("The memory needed to read this file", limits.memoryBytes)));
        else reject(new Error(`The document reader ended with ${signal ?? status}.`));
      });
      child.on("message", (message: { output: never } | { error: Failure }) =>
        "error" in message ? reject(new Refusal(explain(message.error, limits))) : resolve(message.output),
      );
      // A failure to send means that the child has ended, which is reported with its cause.
      child.send({ format, input }, () => {});
    });
  } finally {
    clearTimeout(timer);
    child.kill("SIGKILL");
  }
}

function explain({ name, message }: Failure, limits: DocumentLimits): string {
  if (name === "OverLimit") return overCount("This file", limits[message as keyof DocumentLimits], message);
  if (name === "PasswordException") return "This PDF is encrypted. Save a copy without its password, and upload that.";
  if (name === "RangeError") return "This file is nested too deeply to be read.";
  return `This file is damaged, or is not what its name says. ${message.slice(0, 300)}`;
}
