import { APICallError } from "@ai-sdk/provider";
import { describeError } from "@/lib/engine/describe-error";
import type { Remedy } from "./model-error";

interface Failure {
  status: number | undefined;
  headers: Record<string, string | undefined>;
  /** The message and the body, which holds the provider's codes. */
  text: string;
}

const LONGEST_TEXT = 20_000;

/** How servers say that a request is too long. The group is the window; wordings without one come last. */
const TOO_LONG = [
  /prompt is too long: \d+ tokens > (\d+)/i, // Anthropic
  /exceed context limit: \d+ \+ \d+ > (\d+)/i, // Anthropic, counting the answer
  /exceeds the maximum number of tokens allowed \(?(\d+)/i, // Google
  /maximum context length is (\d+)/i, // OpenAI, OpenRouter, vLLM
  /(?:context length (?:is|of) only|maximum model length of) (\d+)/i, // LM Studio, vLLM
  /(?:available context size \(|n_ctx"?: ?)(\d+)/i, // llama.cpp, LM Studio
  /context_length_exceeded|exceeds the context (?:window|length)|prompt (?:is )?too long/i, // OpenAI, Ollama
  /exceeds the available context size|context size has been exceeded|greater than the context length/i,
  /request_too_large|request too large for/i, // Anthropic's limit in bytes; more than OpenAI allows in a minute
];

/** These come as 429 too, but waiting does not help. Google words a limit per minute like OpenAI an empty account. */
const EXHAUSTED = /insufficient_quota|enforced_spend_limit_reached|"quotaId": ?"\w*PerDay|\blimit: 0\b/;

/** An error inside a stream may have a type and no status. */
const PASSING_TYPE = /^(overloaded|rate_limit|api|timeout|server|unavailable)_error$|^rate_limit_exceeded$/;

/** A connection that was lost. One that was refused, or never allowed, is a mistake in the address. */
const LOST = new Set(["ECONNRESET", "EPIPE", "ETIMEDOUT", "EAI_AGAIN", "UND_ERR_SOCKET", "UND_ERR_CONNECT_TIMEOUT"]);

/** What may help after an adapter's error, whether it was thrown or came inside a stream. */
export function findRemedy(error: unknown): Remedy | undefined {
  const failure = readFailure(error);
  for (const wording of TOO_LONG) {
    const match = wording.exec(failure.text);
    if (match) return { kind: "compact", ...(Number(match[1]) > 0 && { contextWindow: Number(match[1]) }) };
  }
  if (failure.status === 413) return { kind: "compact" };
  if (!mayPass(failure) && !lostConnection(error)) return undefined;
  const afterMilliseconds = requestedWait(failure);
  return { kind: "retry", ...(afterMilliseconds !== undefined && { afterMilliseconds }) };
}

function readFailure(error: unknown): Failure {
  const message = describeError(error);
  if (APICallError.isInstance(error)) {
    const text = `${message} ${error.responseBody ?? ""}`.slice(0, LONGEST_TEXT);
    return { status: error.statusCode, headers: error.responseHeaders ?? {}, text };
  }
  const { statusCode, code, type }: Record<string, unknown> = Object(error);
  const passing = [code, type].some((name) => PASSING_TYPE.test(String(name)));
  const status = Number(statusCode ?? code) || (passing ? 503 : undefined);
  return { status: error instanceof Error ? undefined : status, headers: {}, text: `${code} ${type} ${message}` };
}

function mayPass({ status = 0, headers, text }: Failure): boolean {
  if (EXHAUSTED.test(text)) return false;
  const advice = headers["x-should-retry"];
  if (advice === "true" || advice === "false") return advice === "true";
  return [408, 409, 429].includes(status) || (status >= 500 && status !== 501);
}

function lostConnection(error: unknown, depth = 0): boolean {
  if (!(error instanceof Error) || depth > 8) return false;
  return ("code" in error && LOST.has(String(error.code))) || lostConnection(error.cause, depth + 1);
}

function requestedWait({ headers, text }: Failure): number | undefined {
  const after = headers["retry-after"] ?? "";
  const [, amount, unit] = /try again in ([\d.]+)(ms|s)\b/.exec(text) ?? [];
  const wait = [
    Number(headers["retry-after-ms"]),
    after ? Number(after) * 1000 : Number.NaN,
    Date.parse(after) - Date.now(),
    Number(/"retryDelay": ?"([\d.]+)s"/.exec(text)?.[1]) * 1000,
    Number(amount) * (unit === "s" ? 1000 : 1),
  ].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, Math.ceil(wait));
}
