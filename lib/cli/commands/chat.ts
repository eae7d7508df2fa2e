import { connect } from "../connect";
import { defineCommand, type JsonOption, parseName } from "../define-command";
import { followRun } from "../follow-run";

interface Options extends JsonOption {
  message: string;
  conversation?: string;
  draft?: true;
}

export const chat = defineCommand(
  "chat",
  "Send an agent a message and stream its reply",
  'skillyard chat helpdesk -m "Where is order A-1042?"',
  'skillyard chat helpdesk --conversation cnv_... -m "Refund it"',
  'skillyard chat helpdesk --draft -m "/refunds" --json',
)
  .argument("<agent>", "the agent", parseName)
  .requiredOption("-m, --message <text>", "what to say")
  .option("--conversation <id>", "continue this conversation", parseName)
  .option("--draft", "run the draft instead of the live release")
  .action(async (name: string, { message, conversation, draft, json }: Options) => {
    const { api } = await connect();
    await followRun({ api, json }, () => api.runs.start({ name, message, conversationId: conversation, draft }));
  });
