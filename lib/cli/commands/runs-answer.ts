import { connect } from "../connect";
import { defineCommand, type JsonOption, parseName } from "../define-command";
import { followRun } from "../follow-run";
import { FORCE_OPTION, OUT_OPTION, type SaveOptions } from "../run-files";

function answerCommand(name: string, summary: string, approve: boolean) {
  return defineCommand(name, summary, `skillyard runs ${name} run_... call_...`)
    .argument("<run>", "the run", parseName)
    .argument("<call>", "its waiting call, so that you answer the one that you saw", parseName)
    .option(...OUT_OPTION)
    .option(...FORCE_OPTION)
    .action(async (id: string, callId: string, options: JsonOption & SaveOptions) => {
      const { api } = await connect();
      await followRun({ api, ...options, runId: id }, async () =>
        api.runs.watch({ id }, await api.runs.answer({ id, callId, approve })),
      );
    });
}

export const runsApprove = answerCommand("approve", "Let a waiting call happen, and stream the rest of its run", true);
export const runsDeny = answerCommand("deny", "Refuse a waiting call, and stream the rest of its run", false);
