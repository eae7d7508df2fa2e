import { setTimeout as sleep } from "node:timers/promises";
import type { LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { ModelError } from "@/lib/engine/providers/model-error";
import { type Finish, readResponse } from "./read-response";
import { textOf } from "./read-transcript";
import type { StepState } from "./step-state";
import type { ResponsePart } from "./transcript";
import { untilAborted } from "./until-aborted";

const RETRIES = 4;
const FIRST_WAIT_MILLISECONDS = 500;
const LONGEST_WAIT_MILLISECONDS = 60_000;

type Request = Pick<LanguageModelV3CallOptions, "prompt" | "tools">;

/** Streams one response into `parts`. While the provider is busy and nothing has been shown, it asks again. */
export async function askModel(
  state: StepState,
  request: Request,
  parts: ResponsePart[],
  onText: (text: string) => void,
): Promise<Finish> {
  const { turn, step } = state;
  for (let attempt = 1; ; attempt++) {
    try {
      return await stream(state, request, parts, onText);
    } catch (error) {
      if (!(error instanceof ModelError) || error.remedy?.kind !== "retry" || textOf(parts)) throw error;
      if (attempt > RETRIES) throw new Error(`${error.message} (tried ${attempt} times)`);
      // Chance keeps runs that were refused together from coming back together.
      const wait =
        error.remedy.afterMilliseconds ?? FIRST_WAIT_MILLISECONDS * 2 ** (attempt - 1) * (1 - Math.random() / 4);
      const seconds = Math.round(wait / 100) / 10;
      if (wait > LONGEST_WAIT_MILLISECONDS)
        throw new Error(`${error.message} (it asks for a wait of ${seconds} seconds)`);
      turn.emit({ type: "model.retrying", step: step.name, attempt, seconds, reason: error.message });
      parts.length = 0;
      await sleep(wait, undefined, { signal: turn.signal });
    }
  }
}

async function stream(
  { turn, step }: StepState,
  { prompt, tools }: Request,
  parts: ResponsePart[],
  onText: (text: string) => void,
): Promise<Finish> {
  // Its own signal, so that a response that fails halfway also releases its connection.
  const connection = new AbortController();
  const abortSignal = connection.signal;
  try {
    return await untilAborted(turn.signal, async () => {
      const response = await step.model.doStream({ prompt, ...(tools?.length && { tools }), abortSignal });
      return readResponse(response.stream, parts, abortSignal, onText);
    });
  } catch (error) {
    connection.abort();
    throw error;
  }
}
