import { connect } from "../connect";
import { defineCommand, type JsonOption, parseName } from "../define-command";
import { followRun } from "../follow-run";
import { FORCE_OPTION, OUT_OPTION, type SaveOptions, uploadAttachments } from "../run-files";

interface Options extends JsonOption, SaveOptions {
  message: string;
  conversation?: string;
  draft?: true;
  file?: string[];
}

export const chat = defineCommand(
  "chat",
  "Send an agent a message and stream its reply",
  'skillyard chat helpdesk -m "Where is order A-1042?"',
  'skillyard chat helpdesk --conversation cnv_... -m "Refund it"',
  'skillyard chat helpdesk --draft -m "/refunds" --json',
  'skillyard chat analyst -m "Chart these" --file sales.csv --out results',
)
  .argument("<agent>", "the agent", parseName)
  .requiredOption("-m, --message <text>", "what to say")
  .option("--conversation <id>", "continue this conversation", parseName)
  .option("--draft", "run the draft instead of the live release")
  .option("--file <path>", "attach a file (repeatable)", (path, paths: string[] = []) => [...paths, path])
  .option(...OUT_OPTION)
  .option(...FORCE_OPTION)
  .action(async (name: string, { message, conversation, draft, file = [], ...options }: Options) => {
    const { api } = await connect();
    const files = await uploadAttachments(api, name, file);
    await followRun({ api, ...options }, () =>
      api.runs.start({ name, message, files, conversationId: conversation, draft }),
    );
  });
