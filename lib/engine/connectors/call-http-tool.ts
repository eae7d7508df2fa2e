import { refusalIn } from "./access-tokens";
import { buildHttpRequest } from "./build-http-request";
import { describeFailure } from "./credentials";
import type { HttpToolSpec } from "./http-tool";
import { CALL_SECONDS, withDeadline } from "./limits";
import { sendHttpRequest } from "./send-http-request";
import { showHttpRequest } from "./show-http-request";
import type { CallResult, Connection } from "./types";

/** Calls one operation at the config's address. Never throws: a failure is a result that the model can read. */
export async function callHttpTool(
  tool: HttpToolSpec,
  input: Record<string, unknown>,
  connection: Connection,
  signal: AbortSignal,
): Promise<CallResult> {
  let shown: string | undefined;
  try {
    const request = buildHttpRequest(tool, input, connection);
    shown = showHttpRequest(request, connection);
    const { status, statusLine, text, redirectedTo } = await withDeadline(
      CALL_SECONDS,
      (deadline) => sendHttpRequest(request, connection, deadline),
      signal,
    );
    if (status < 300)
      return {
        output: text || `${statusLine}, with no body.`,
        isError: false,
        credentialRejected: false,
        request: shown,
      };
    const source = redirectedTo ? ` from ${redirectedTo}, after a redirect that the credential did not follow` : "";
    return {
      output: `${statusLine}${source}\n${text}`.trim(),
      isError: true,
      credentialRejected: status === 401 && !redirectedTo,
      request: shown,
    };
  } catch (error) {
    const credentialRejected = refusalIn(error) !== undefined;
    return { output: describeFailure(error, connection.auth), isError: true, credentialRejected, request: shown };
  }
}
