import { client } from "@/components/shell/api";

/** Sets a new conversation going and gives its ID. Whoever opens that conversation follows its run. */
export async function startConversation(input: Parameters<typeof client.runs.start>[0]): Promise<string> {
  for await (const event of await client.runs.start(input)) {
    if (event.type === "run.started") return event.conversationId;
  }
  throw new Error("The connection ended before the run began.");
}
