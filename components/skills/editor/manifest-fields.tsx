import { type ChangeEvent, useRef } from "react";
import { toast } from "sonner";
import { DescriptionOverlap } from "@/components/evals/overlap/description-overlap";
import { errorMessage } from "@/components/ui/error-message";
import { Field } from "@/components/ui/field";
import { formatList, formatNumber, formatTokens } from "@/components/ui/format";
import { Input } from "@/components/ui/input";
import { Switch } from "@/components/ui/switch";
import { Textarea } from "@/components/ui/textarea";
import { estimateTokens } from "@/lib/engine/estimate-tokens";
import { type SkillForm, setField } from "@/lib/engine/skill-editing/edit-frontmatter";
import { MANUAL_ONLY } from "@/lib/engine/skill-editing/frontmatter-layout";
import { skillNameSchema } from "@/lib/features/skills/skill-ref";
import { useDraft } from "./draft-context";
import { KnowledgeField } from "./knowledge-field";
import { RequiredToolsField } from "./required-tools-field";

const DESCRIPTION_LENGTH = 1_024;

type ManifestFieldsProps = { form: SkillForm; text: string; onChange: (text: string) => void };

export function ManifestFields({ form, text, onChange }: ManifestFieldsProps) {
  const { skillId, skillName } = useDraft().draft;
  const typing = useRef<{ field: string; before: string; after: string }>(null);

  function set(path: string[], value: string | boolean | undefined) {
    const field = path.join(".");
    // Each keystroke edits the text as it was before the first, so that a passing state, such as a space at the
    // end, leaves no quotes behind.
    const before = typing.current?.field === field && typing.current.after === text ? typing.current.before : text;
    try {
      typing.current = { field, before, after: setField(before, path, value) };
      onChange(typing.current.after);
    } catch (error) {
      toast.error(errorMessage(error), { id: field });
    }
  }

  const control = (key: string, value: string, whenEmpty?: "") => ({
    value,
    autoComplete: "off",
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      set([key], target.value || whenEmpty),
  });
  const length = [...form.description.trim()].length;
  return (
    <div className="space-y-4">
      <Field
        label="Name"
        error={skillNameSchema.safeParse(form.name).error?.issues[0]?.message}
        hint={skillName && form.name !== skillName && `Publishing renames ${skillName}. Its agents keep working.`}
      >
        <Input {...control("name", form.name, "")} spellCheck={false} />
      </Field>
      <Field
        label="Description"
        aside={`${formatNumber(length)} / ${formatNumber(DESCRIPTION_LENGTH)} · ${formatTokens(estimateTokens(form.description))}`}
        error={length > DESCRIPTION_LENGTH && "This is longer than the specification allows."}
        hint="What it does and when to use it. A model sees only this until it activates the skill."
      >
        <Textarea {...control("description", form.description, "")} />
      </Field>
      {form.modelInvocable && (
        <DescriptionOverlap id={skillId ?? undefined} name={form.name} description={form.description} />
      )}
      <RequiredToolsField
        tools={form.requiredTools}
        onChange={(tools) => set(["metadata", "required-tools"], tools.join(" ") || undefined)}
      />
      <KnowledgeField
        names={form.knowledge}
        onChange={(names) => set(["metadata", "knowledge"], names.join(" ") || undefined)}
      />
      <div className="space-y-1.5">
        <Switch
          label="Only by /name"
          checked={!form.modelInvocable}
          onCheckedChange={(only) => set([MANUAL_ONLY], only || undefined)}
        />
        <p className="text-muted text-xs">Hides it from the model until a person calls it.</p>
      </div>
      <Field label="License" aside="Optional">
        <Input {...control("license", form.license)} />
      </Field>
      <Field label="Compatibility" aside="Optional" hint="What it needs around it, such as Python or a network.">
        <Textarea {...control("compatibility", form.compatibility)} rows={1} />
      </Field>
      <Field label="Allowed tools" aside="Optional" hint="For other agent products. It grants nothing here.">
        <Input {...control("allowed-tools", form.allowedTools)} spellCheck={false} />
      </Field>
      {form.otherKeys.length > 0 && (
        <p className="wrap-anywhere rounded-md bg-subtle px-3 py-2 text-muted text-xs">
          Also kept, and edited in the source: {formatList(form.otherKeys)}.
        </p>
      )}
    </div>
  );
}
