import { useMutation, useQuery } from "@tanstack/react-query";
import { type FormEvent, useState } from "react";
import { toast } from "sonner";
import { api } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { errorMessage } from "@/components/ui/error-message";
import { Field } from "@/components/ui/field";
import { formatList } from "@/components/ui/format";
import { Input } from "@/components/ui/input";
import { PropertyList } from "@/components/ui/property-list";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Section } from "@/components/ui/section";
import { SkeletonRows } from "@/components/ui/skeleton";
import type { Outputs } from "@/lib/api/client";
import { scriptSettingsSchema } from "@/lib/features/scripts/script-settings";

type Found = Outputs["scripts"]["settings"];

const LANGUAGES: Record<string, string> = {
  python: "Python",
  javascript: "JavaScript",
  typescript: "TypeScript",
  shell: "shell",
  powershell: "PowerShell",
};

const BACK_ENDS = {
  native: "Native: the server’s own interpreters, under bubblewrap",
  portable: "Portable: built in, with no packages, network or secrets",
};

const LIMITS = [
  ["seconds", "Time (seconds)"],
  ["memoryMegabytes", "Memory (MB)"],
  ["outputKilobytes", "Output (KB)"],
] as const;

export function ScriptsSection() {
  const found = useQuery(api.scripts.settings.queryOptions());
  return (
    <Section title="Scripts" description="A skill’s scripts always run in a sandbox.">
      <QueryBoundary query={found} skeleton={<SkeletonRows rows={4} rowClassName="px-0" />}>
        {(found) => (
          <>
            <PropertyList items={factsOf(found)} className="mb-2 rounded-lg border bg-subtle p-4" />
            <ScriptsForm key={JSON.stringify(found.settings)} {...found} />
          </>
        )}
      </QueryBoundary>
    </Section>
  );
}

function factsOf({ backEnd, reason, languages, chosen }: Found) {
  // Otherwise the reason says what is missing.
  const howTo = "Unset SKILLYARD_SANDBOX and restart. It needs Linux with bubblewrap installed.";
  return [
    { label: "Sandbox", value: backEnd ? BACK_ENDS[backEnd] : "None, so scripts cannot run" },
    { label: "Why", value: reason ?? "It passed its self-test on this server." },
    ...(chosen === "portable" ? [{ label: "For the native one", value: howTo }] : []),
    { label: "Languages", value: formatList(languages.map((language) => LANGUAGES[language] ?? language)) || null },
  ];
}

function ScriptsForm({ settings: saved, backEnd, pythonFault }: Found) {
  const [texts, setTexts] = useState(Object.fromEntries(LIMITS.map(([name]) => [name, String(saved[name])])));
  const [python, setPython] = useState(saved.pythonEnvironment ?? "");
  const save = useMutation(
    api.scripts.setSettings.mutationOptions({ onSuccess: () => toast.success("Script settings saved") }),
  );
  const limits = Object.fromEntries(LIMITS.map(([name]) => [name, Number(texts[name])]));
  const { data, error } = scriptSettingsSchema.safeParse({ ...limits, pythonEnvironment: python.trim() || null });
  const changes = Object.entries(data ?? {}).filter(([name, value]) => value !== saved[name as keyof typeof saved]);

  function submit(event: FormEvent) {
    event.preventDefault();
    save.mutate(Object.fromEntries(changes));
  }

  return (
    <form onSubmit={submit} className="space-y-4">
      <div className="grid gap-4 sm:grid-cols-3">
        {LIMITS.map(([name, label]) => (
          <Field key={name} label={label} error={error?.issues.find(({ path }) => path[0] === name)?.message}>
            <Input
              inputMode="numeric"
              value={texts[name]}
              onChange={({ target }) => setTexts({ ...texts, [name]: target.value })}
            />
          </Field>
        ))}
      </div>
      <Field
        label="Python environment"
        aside="Optional"
        hint={`A virtual environment on the server, whose packages scripts can import. Every script can read all of it, and none can change it.${backEnd === "native" ? "" : " Only the native sandbox uses it."}`}
        error={python === saved.pythonEnvironment && pythonFault}
      >
        <Input
          placeholder="/opt/skills-venv"
          spellCheck={false}
          value={python}
          onChange={({ target }) => setPython(target.value)}
        />
      </Field>
      {save.error && <Callout tone="danger">{errorMessage(save.error)}</Callout>}
      <Button
        type="submit"
        variant="primary"
        loading={save.isPending}
        disabledReason={error?.issues[0]?.message ?? (changes.length === 0 && "Nothing has changed.")}
      >
        Save script settings
      </Button>
    </form>
  );
}
