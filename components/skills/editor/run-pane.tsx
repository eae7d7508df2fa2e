import { useMutation } from "@tanstack/react-query";
import { Play, Square, X } from "lucide-react";
import { type FormEvent, useEffect, useState } from "react";
import { ArgumentsField } from "@/components/scripts/arguments-field";
import { ScriptOutput } from "@/components/scripts/script-output";
import { client } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { errorMessage } from "@/components/ui/error-message";
import { Field } from "@/components/ui/field";
import { IconButton } from "@/components/ui/icon-button";
import { Select } from "@/components/ui/select";
import { Status } from "@/components/ui/status";
import { Textarea } from "@/components/ui/textarea";
import { mayBeScript } from "@/lib/engine/sandbox/script-language";
import { useDraft } from "./draft-context";
import type { DraftFile } from "./draft-files";
import { usePlace } from "./use-place";

export function RunPane({ files }: { files: DraftFile[] }) {
  const { draft, autosave } = useDraft();
  const [place, go] = usePlace();
  const scripts = files.filter(mayBeScript).map(({ path }) => path);
  // It stays on one script while a module or table that the script reads is being edited.
  const [chosen, choose] = useState(place.file);
  const path = scripts.includes(chosen) ? chosen : scripts[0];
  const [args, setArgs] = useState<string[]>([]);
  const [stdin, setStdin] = useState("");
  const run = useMutation({
    async mutationFn({ path, stopper: { signal } }: { path: string; stopper: AbortController }) {
      await autosave.flush();
      const { revision } = autosave.getState();
      return client.scripts.runDraft({ id: draft.id, revision, path, args, stdin: stdin || undefined }, { signal });
    },
    meta: { keepsQueries: true },
  });
  const stopper = run.variables?.stopper;
  useEffect(() => () => stopper?.abort(), [stopper]);

  function submit(event: FormEvent) {
    event.preventDefault();
    if (path) run.mutate({ path, stopper: new AbortController() });
  }

  return (
    <section aria-label="Run a script" className="flex min-h-0 flex-1 flex-col">
      <div className="flex h-11 shrink-0 items-center justify-between border-b pr-2 pl-4">
        <h2 className="font-medium">Run a script</h2>
        <IconButton size="sm" icon={X} label="Close" onClick={() => go({ run: false })} />
      </div>
      <div className="relative min-h-0 flex-1 space-y-4 overflow-y-auto p-4">
        <form onSubmit={submit} className="space-y-4">
          <Field label="Script" hint="It runs as it is on screen, in an empty work folder, with no network or secrets.">
            <Select value={path} onChange={({ target }) => choose(target.value)}>
              {scripts.map((script) => (
                <option key={script}>{script}</option>
              ))}
            </Select>
          </Field>
          <ArgumentsField script={path ?? ""} args={args} onChange={setArgs} />
          <Field label="Standard input" aside="Optional">
            <Textarea
              rows={2}
              className="max-h-40 font-mono"
              spellCheck={false}
              value={stdin}
              onChange={({ target }) => setStdin(target.value)}
            />
          </Field>
          <div className="flex gap-2">
            <Button
              type="submit"
              icon={Play}
              loading={run.isPending}
              disabledReason={!path && "This draft has no scripts."}
            >
              Run
            </Button>
            {run.isPending && (
              <Button icon={Square} onClick={() => stopper?.abort()}>
                Stop
              </Button>
            )}
          </div>
        </form>
        <div aria-live="polite">
          {run.data && <ScriptOutput {...run.data} />}
          {run.error &&
            (stopper?.signal.aborted ? (
              <Status>Stopped</Status>
            ) : (
              <Callout tone="danger">{errorMessage(run.error)}</Callout>
            ))}
        </div>
      </div>
    </section>
  );
}
