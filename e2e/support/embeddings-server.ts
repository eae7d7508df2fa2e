import { json } from "node:stream/consumers";
import { listenOnLoopback } from "./crm-server";

const TOPICS = [/refund|money back/i, /parcel|shipping/i, /connection/i];

/** An OpenAI-compatible embeddings endpoint, whose vectors say which of a few topics a text is about. */
export async function startEmbeddingsServer() {
  const state = {
    requests: [] as { authorization?: string; input: string[] }[],
    /** Answered in place of the vectors. */
    answer: null as { status: number; body: unknown } | null,
    /** Answers wait for it. */
    held: undefined as Promise<unknown> | undefined,
  };
  const server = await listenOnLoopback(async (request, response) => {
    const { input } = (await json(request)) as { input: string[] };
    state.requests.push({ authorization: request.headers.authorization, input });
    await state.held;
    const data = input.map((text, index) => ({ index, embedding: TOPICS.map((topic) => (topic.test(text) ? 3 : 0)) }));
    const { status, body } = state.answer ?? { status: 200, body: { data } };
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
  return Object.assign(state, server);
}
