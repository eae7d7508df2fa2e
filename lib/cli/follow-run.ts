import type { ApiClient } from "@/lib/api/client";
import type { RunEvent } from "@/lib/engine/runtime/events";
import { ChatPrinter } from "./chat-printer";
import { causeOf, Failure } from "./failure";
import { note, printJson } from "./output";

interface Following {
  api: ApiClient;
  json?: boolean;
  /** Known in advance when the run has already started. */
  runId?: string;
}

/** Prints a run's events until it ends or waits, and sets the exit status. */
export async function followRun({ api, json, runId }: Following, open: () => Promise<AsyncIterable<RunEvent>>) {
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
      if (json) printJson(event);
      else printer.show(event);
      if (event.type === "run.finished") {
        if (event.status === "failed" || event.status === "stopped") process.exitCode = 1;
        return;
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
