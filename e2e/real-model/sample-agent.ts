import { readFile } from "node:fs/promises";
import { parse } from "yaml";
import { createApiClient } from "@/lib/api/client";
import { startServer } from "@/lib/api/server";
import { readSettings } from "@/lib/platform/settings";
import { apply, collect } from "../support/api-helpers";
import { ADMIN, createTestEnvironment } from "../support/test-environment";

const MANIFEST = new URL("../../prisma/sample/agent.yaml", import.meta.url);

/** A reply this long is an answer, not a preface to a tool call. */
const ANSWER_LENGTH = 200;

export type Turn = ReturnType<typeof summarise>;

/** A real server with the sample workspace, whose agent answers with the given model. */
export async function startSampleAgent(closers: (() => Promise<void>)[], baseUrl: string, model: string) {
  const { env, remove } = await createTestEnvironment();
  closers.push(remove);
  const server = await startServer(readSettings(env), "none");
  closers.push(() => server.close());
  const api = createApiClient({ origin: () => server.url, apiKey: ADMIN.key });

  const { agent: name } = await api.sample.install();
  const [{ url }] = (await api.integrations.get({ name: "helpdesk" })).configs;
  const { token } = await api.sample.token();
  await api.configs.update({ integration: "helpdesk", name: "sample", url, auth: { type: "bearer", token } });
  const agent = parse(await readFile(MANIFEST, "utf8"));
  await apply(
    api,
    { kind: "Model", name: "real", provider: "openai-compatible", baseUrl, model },
    { ...agent, steps: agent.steps.map((step) => ({ ...step, model: "real" })) },
  );
  const { problems } = await api.agents.check({ name });
  if (problems.length > 0) throw new Error(`The sample agent has problems: ${JSON.stringify(problems)}`);

  return {
    suggestedPrompts: agent.suggestedPrompts as string[],
    async say(message: string, conversationId?: string) {
      const events = await collect(api.runs.start({ name, message, conversationId, draft: true }));
      // Nobody is here to approve a refund, and a waiting run would block the next turn.
      if (events.at(-1).status === "waiting") await api.runs.stop({ id: events[0].runId });
      return summarise(events);
    },
    /** Stops the run after the model's first response, since on a CPU the rest takes minutes. */
    async sayUntilChosen(message: string) {
      const events = [];
      let stopping: Promise<unknown> | undefined;
      for await (const event of await api.runs.start({ name, message, draft: true })) {
        events.push(event);
        const { calls, text } = summarise(events);
        if ((event.type === "model.requested" && calls.length > 0) || text.length >= ANSWER_LENGTH) {
          stopping ??= api.runs.stop({ id: events[0].runId });
        }
      }
      await stopping;
      return summarise(events);
    },
  };
}

function summarise(events) {
  const of = (type: string) => events.filter((event) => event.type === type);
  const [{ status = "failed", error = "The stream ended before the run did." } = {}] = of("run.finished");
  return {
    conversationId: of("run.started")[0]?.conversationId as string,
    activated: of("skill.activated").flatMap(({ by, skill }) => (by === "model" ? [skill] : [])) as string[],
    calls: of("tool.called").map(({ callId, name, input }) => {
      const result = of("tool.result").find((each) => each.callId === callId);
      return { name, input, succeeded: result?.isError === false };
    }),
    text: of("text.delta")
      .map((event) => event.text)
      .join(""),
    failure: status === "failed" ? (error as string) : null,
  };
}
