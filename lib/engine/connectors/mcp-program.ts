import { StringDecoder } from "node:string_decoder";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describeError } from "../describe-error";
import { withoutSecrets } from "./credentials";
import { MAX_RESPONSE_BYTES, MEGABYTE, withDeadline } from "./limits";
import { CLIENT_INFO, type McpClient } from "./mcp-client";
import type { Program } from "./types";

/** Long enough for `npx` or `uvx` to fetch a package. */
const START_SECONDS = 45;
/** Older servers may ignore the question of which revision they speak. */
const PROBE_MS = 15_000;
/** More than is shown, so that a secret is whole when it is looked for. */
const KEPT_STDERR = 40_000;
const SHOWN_STDERR = 1000;

/** Starts a stdio server, with no shell. Of this process's environment, the SDK passes on only a few names such as PATH. */
export async function startMcpProgram({ command, args, env, cwd, auth }: Program): Promise<McpClient> {
  const client = new Client(CLIENT_INFO, { versionNegotiation: { mode: "auto", probe: { timeoutMs: PROBE_MS } } });
  const options = { command, args, env, cwd, maxBufferSize: MAX_RESPONSE_BYTES };
  const transport = new StdioClientTransport({ ...options, stderr: "pipe" });
  const decoder = new StringDecoder();
  let stderr = "";
  transport.stderr?.on("data", (chunk) => {
    stderr = (stderr + decoder.write(chunk)).slice(-KEPT_STDERR);
  });
  function failure(sentence: string): Error {
    const tail = withoutSecrets(stderr, auth).trim().slice(-SHOWN_STDERR);
    return new Error(tail ? `${sentence} Its error output ends: ${tail}` : sentence);
  }

  let overflow: Error | undefined;
  client.onerror = ({ message }) => {
    if (!message.startsWith("ReadBuffer exceeded")) return;
    overflow = new Error(`The response is larger than the limit of ${MAX_RESPONSE_BYTES / MEGABYTE} MB.`);
  };
  try {
    await withDeadline(START_SECONDS, (signal) => client.connect(transport, { signal }));
  } catch (error) {
    await transport.close();
    const cause = describeError(error).replace(/\.$/, "");
    if (cause.includes("ENOENT")) throw new Error(`The command "${command}" was not found on Skillyard's machine.`);
    throw failure(`The program did not start (${cause}).`);
  }
  return {
    client,
    hasSession: false,
    get fault() {
      if (client.transport) return undefined;
      return (
        overflow ?? failure("The program ended before it answered. The request may have run, so it was not repeated.")
      );
    },
    close: () => client.close(),
  };
}
