import { Callout } from "@/components/ui/callout";
import { CodeBlock } from "@/components/ui/code-block";
import { Disclosure } from "@/components/ui/disclosure";
import { formatBytes, formatDuration } from "@/components/ui/format";
import { Markdown } from "@/components/ui/markdown";
import { type Attempt, tokensText } from "./arms";
import { OutcomeStatus } from "./outcome-status";

export function AttemptColumn({ name, attempt, running }: { name: string; attempt?: Attempt; running: boolean }) {
  return (
    <section aria-label={name} className="flex min-w-0 flex-col gap-3 rounded-lg border p-3">
      <header className="flex flex-wrap items-center gap-x-2">
        <h3 className="font-medium">{name}</h3>
        {attempt && <OutcomeStatus outcome={attempt.outcome} />}
        <span className="ml-auto text-muted text-xs tabular-nums">
          {attempt && `${tokensText(attempt.usage)} · ${formatDuration(attempt.milliseconds)}`}
          {!attempt && (running ? "Not finished yet" : "Not run")}
        </span>
      </header>
      {attempt && (
        <>
          {attempt.error && <Callout tone="warning">{attempt.error}</Callout>}
          <Verdicts verdicts={attempt.verdicts} />
          {attempt.hidden ? (
            <Callout tone="neutral">
              The reply, calls, files and evidence are hidden, since they may quote a skill that you may not read.
            </Callout>
          ) : (
            <Work attempt={attempt} />
          )}
        </>
      )}
    </section>
  );
}

function Verdicts({ verdicts }: Pick<Attempt, "verdicts">) {
  return (
    <ul className="flex flex-col gap-2 empty:hidden">
      {[...verdicts.entries()].map(([position, { text, outcome, reason, evidence }]) => (
        <li key={position} className="wrap-anywhere">
          <div className="flex items-start justify-between gap-2">
            <span>{text}</span>
            <span className="mt-0.5 flex">
              <OutcomeStatus outcome={outcome} />
            </span>
          </div>
          {reason && <p className="text-muted text-xs">{reason}</p>}
          {[...new Set(evidence)].map((quote) => (
            <blockquote key={quote} className="mt-1 whitespace-pre-wrap border-l-2 pl-2 text-muted text-xs">
              {quote}
            </blockquote>
          ))}
        </li>
      ))}
    </ul>
  );
}

function Work({ attempt: { reply, calls, files } }: { attempt: Attempt }) {
  return (
    <div className="border-t pt-2">
      <Disclosure title="Reply" defaultOpen>
        {reply ? (
          <Markdown className="mb-2 max-h-80 overflow-auto text-sm">{reply}</Markdown>
        ) : (
          <p className="text-muted">There was none.</p>
        )}
      </Disclosure>
      {[...calls.entries()].map(([position, { name, input, output, isError, canned }]) => (
        <Disclosure
          key={position}
          title={name}
          meta={(isError && "Call failed") || (canned ? "Call not made" : "Call")}
        >
          <CodeBlock title="Arguments" code={input} className="mb-2 max-h-60" />
          {output && <CodeBlock title="Result" code={output} className="mb-2 max-h-60" />}
        </Disclosure>
      ))}
      {files.map(({ path, size, text }) => (
        <Disclosure key={path} title={path} meta={`File, ${formatBytes(size)}`}>
          {text === null ? (
            <p className="text-muted">A binary file.</p>
          ) : (
            <CodeBlock code={text} className="max-h-60" />
          )}
        </Disclosure>
      ))}
    </div>
  );
}
