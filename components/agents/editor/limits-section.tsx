import { useState } from "react";
import { Field } from "@/components/ui/field";
import { formatNumber } from "@/components/ui/format";
import { Input } from "@/components/ui/input";
import { Section } from "@/components/ui/section";
import { DEFAULT_LIMITS, type RunLimits } from "@/lib/engine/runtime/run-limits";
import { definitionSchema } from "@/lib/features/agents/agent-definition";
import { withLimit } from "../draft-edits";
import { useEditor } from "./editor-context";

export function LimitsSection() {
  return (
    <Section title="Limits" description="A run that reaches one ends, and says which. An empty field has the default.">
      <div className="grid gap-3 @md:grid-cols-3">
        <LimitField limit="modelCalls" label="Model calls" hint="Over all steps." />
        <LimitField limit="seconds" label="Seconds" hint="Waiting for an approval does not count." />
        <LimitField limit="tokens" label="Tokens" hint="Input and output." />
      </div>
    </Section>
  );
}

function LimitField({ limit, label, hint }: { limit: keyof RunLimits; label: string; hint: string }) {
  const { state, autosave, readOnly } = useEditor();
  /** Text that is no limit stays here, out of the draft. */
  const [refused, setRefused] = useState<string>();
  const schema = definitionSchema.shape.limits.unwrap().shape[limit];
  const saved = state.draft.limits?.[limit];

  function edit(text: string) {
    const { success, data } = schema.safeParse(text.trim() ? Number(text.replaceAll(",", "")) : undefined);
    setRefused(success ? undefined : text);
    if (success) autosave.edit((draft) => withLimit(draft, limit, data), "after-pause");
  }

  const range = `from 1 to ${formatNumber(schema.unwrap().maxValue ?? 0)}`;
  const kept = formatNumber(saved ?? DEFAULT_LIMITS[limit]);
  return (
    <Field label={label} hint={hint} error={refused && `Use a whole number ${range}. Until then it stays ${kept}.`}>
      <Input
        inputMode="numeric"
        placeholder={formatNumber(DEFAULT_LIMITS[limit])}
        readOnly={Boolean(readOnly)}
        value={refused ?? saved ?? ""}
        onChange={({ target }) => edit(target.value)}
      />
    </Field>
  );
}
