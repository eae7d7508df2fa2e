import { connect } from "../connect";
import { defineCommand, type JsonOption, parseName } from "../define-command";
import { print, printJson } from "../output";

export const agentsRelease = defineCommand(
  "release",
  "Make an agent's draft live",
  'skillyard agents release helpdesk -m "Ask before refunds"',
)
  .argument("<name>", "the agent", parseName)
  .option("-m, --message <text>", "what changed, for the history")
  .action(async (name: string, { message, json }: JsonOption & { message?: string }) => {
    const { api } = await connect();
    const { release, unchanged } = await api.agents.release({ name, message });
    if (json) return printJson({ release, unchanged });
    print(`Release ${release} of ${name} is ${unchanged ? "already live; the draft has not changed" : "live"}.`);
  });
