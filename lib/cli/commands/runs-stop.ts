import { connect } from "../connect";
import { defineCommand, type JsonOption, parseName } from "../define-command";
import { print, printJson } from "../output";

export const runsStop = defineCommand("stop", "Stop a run, keeping what it has written", "skillyard runs stop run_...")
  .argument("<run>", "the run", parseName)
  .action(async (id: string, { json }: JsonOption) => {
    const { api } = await connect();
    const result = await api.runs.stop({ id });
    if (json) return printJson(result);
    print("The run is stopped, if it had not already ended.");
  });
