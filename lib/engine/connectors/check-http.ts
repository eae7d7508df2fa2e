import type { JSONSchema7 } from "@ai-sdk/provider";
import { refusalIn } from "./access-tokens";
import { baseRequest, buildHttpRequest } from "./build-http-request";
import { describeFailure } from "./credentials";
import type { HttpToolSpec } from "./http-tool";
import { CONNECT_SECONDS, withDeadline } from "./limits";
import { sendHttpRequest } from "./send-http-request";
import type { Connection, ConnectionCheck } from "./types";

/** Tests a config with a GET, and says whether that proved its credential. Never throws. */
export async function checkHttp(tools: HttpToolSpec[], connection: Connection): Promise<ConnectionCheck> {
  const tool = chooseProbe(tools);
  const guessed = tool !== undefined && needsInput(tool);
  const tried = tool ? `GET ${tool.path}${guessed ? " with example values" : ""}` : "A GET of the config's address";
  const probe = (through: Connection) => {
    const request = tool ? buildHttpRequest(tool, exampleInput(tool), through) : baseRequest(through);
    return withDeadline(CONNECT_SECONDS, (signal) => sendHttpRequest(request, through, signal));
  };

  try {
    const { status, statusLine, redirectedTo } = await probe(connection);
    const hasCredential = connection.auth.type !== "none";
    const outcome = `${tried} answered ${statusLine}`;
    if (redirectedTo && status >= 400) {
      const message = `${outcome} after a redirect to ${redirectedTo}, which credentials do not follow. Check the address.`;
      return { status: "unreachable", message };
    }
    if (isRefusal(status)) {
      const verdict = hasCredential ? "The credential was rejected" : "The API needs a credential";
      return { status: "rejected", message: `${verdict}: ${outcome}.` };
    }
    if (status >= 500) return { status: "unreachable", message: `The server is failing: ${outcome}.` };
    if (tool && !guessed && (status === 404 || status === 405)) {
      return { status: "unreachable", message: `${outcome}. Check the address and its path.` };
    }
    if (!hasCredential) return { status: "ok", message: `Connected: ${outcome}.` };

    // An answer proves the credential only if the same request fails without it.
    const proof = await probe({ ...connection, auth: { type: "none" } }).then(
      (anonymous) =>
        isRefusal(anonymous.status)
          ? "The credential was accepted."
          : `The credential could not be verified, because the same request without it answered ${anonymous.statusLine}.`,
      (error) => `The credential could not be verified: ${describeFailure(error, connection.auth)}`,
    );
    return { status: "ok", message: `Connected: ${outcome}. ${proof}` };
  } catch (error) {
    const refusal = refusalIn(error);
    if (refusal) return { status: "rejected", message: refusal.message };
    return { status: "unreachable", message: `${tried} failed. ${describeFailure(error, connection.auth)}` };
  }
}

function chooseProbe(tools: HttpToolSpec[]): HttpToolSpec | undefined {
  const rank = (tool: HttpToolSpec) => (tool.secured ? 0 : 2) + (needsInput(tool) ? 1 : 0);
  return tools.filter((tool) => tool.method === "GET").sort((a, b) => rank(a) - rank(b))[0];
}

function needsInput(tool: HttpToolSpec): boolean {
  return (tool.inputSchema.required?.length ?? 0) > 0;
}

function isRefusal(status: number): boolean {
  return status === 401 || status === 403;
}

function exampleInput({ inputSchema }: HttpToolSpec): Record<string, unknown> {
  const required = new Set(inputSchema.required);
  const properties = Object.entries(inputSchema.properties ?? {}).filter(([key]) => required.has(key));
  return Object.fromEntries(properties.map(([key, schema]) => [key, exampleOf(schema as JSONSchema7)]));
}

/** Every value becomes text in a GET, so "1" serves for strings, numbers and lists alike. */
function exampleOf(schema: JSONSchema7): unknown {
  const example = Array.isArray(schema.examples) ? schema.examples[0] : undefined;
  const given = example ?? schema.default ?? schema.const ?? schema.enum?.[0] ?? schema.minimum;
  if (given !== undefined) return given;
  if (schema.format === "uuid") return "00000000-0000-4000-8000-000000000000";
  return schema.type === "boolean" ? false : "1";
}
