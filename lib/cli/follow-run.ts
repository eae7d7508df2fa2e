import type { ApiClient } from "@/lib/api/client";
import type { RunEvent, WorkFile } from "@/lib/engine/runtime/events";
import { ChatPrinter } from "./chat-printer";
import { causeOf, Failure } from "./failure";
import { note, printJson } from "./output";
import { type SaveOptions, saveRunFiles } from "./run-files";

interface Following extends SaveOptions {
  api: ApiClient;
  json?: boolean;
  /** Known in advance when the run has already started. */
  runId?: string;
}

type Open = () => Promise<AsyncIterable<RunEvent>>;

/** Prints a run's events until it ends or waits, sets the exit status, and saves its files when asked to. */
export async function followRun({ out, force, ...following }: Following, open: Open) {
  const written = new Map<string, WorkFile>();
  const track = (event: RunEvent) => {
    if (event.type !== "files.written") return;
    for (const path of event.removed) written.delete(path);
    for (const file of event.files) written.set(file.path, file);
  };
  const runId = await printRun(following, open, track);
  if (runId && out !== undefined) await saveRunFiles(following.api, runId, [...written.values()], out, force);
}

async function printRun({ api, json, runId }: Following, open: Open, onEvent: (event: RunEvent) => void) {
  const printer = new ChatPrinter(runId);
  let interrupted = false;
  // A run goes on without its watcher, so leaving is not enough. A second Ctrl-C leaves at once.
  const stop = () => {
    interrupted = true;
    if (!runId) return;
    api.runs.stop({ id: runId }).catch(async (error) => note(`The run was not stopped. ${await causeOf(error)}`));
  };
  process.once("SIGINT", stop);

  const events = await open();
  let cause = "The server closed the connection.";
  try {
    for await (const event of events) {
      onEvent(event);
      if (json) printJson(event);
      else printer.show(event);
      if (event.type === "run.finished") {
        if (event.status === "failed" || event.status === "stopped") process.exitCode = 1;
        process.off("SIGINT", stop);
        return runId;
      }
      if (event.type !== "run.started") continue;
      runId = event.runId;
      if (interrupted) stop();
    }
  } catch (error) {
    cause = await causeOf(error);
  }
  printer.endLine();
  const advice = runId ? ` It may still be going: GET /api/v1/runs/${runId}/events has its events.` : "";
  throw new Failure("CONNECTION_LOST", `The stream broke before the run finished. ${cause}${advice}`);
}
