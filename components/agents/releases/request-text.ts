/** For a POSIX shell. Nothing is special inside single quotes, so only the quote itself needs care. */
const quoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;

/** Commands that send an agent's live release a message, with the key taken from the environment. */
export function requestTexts(origin: string, agent: string, message: string) {
  return {
    curl: [
      `curl --no-buffer ${quoted(`${origin}/api/v1/agents/${agent}/runs`)}`,
      '-H "Authorization: Bearer $SKILLYARD_API_KEY"',
      "-H 'Content-Type: application/json'",
      `-d ${quoted(JSON.stringify({ message }))}`,
    ].join(" \\\n  "),
    cli: `SKILLYARD_URL=${quoted(origin)} skillyard chat ${agent} -m ${quoted(message)}`,
  };
}
