import { X } from "lucide-react";
import type { SaveTiming } from "@/components/autosave/autosave";
import { ReleaseGateSection } from "@/components/evals/gates/release-gate-section";
import { Field } from "@/components/ui/field";
import { IconButton } from "@/components/ui/icon-button";
import { Input } from "@/components/ui/input";
import { Section } from "@/components/ui/section";
import { Textarea } from "@/components/ui/textarea";
import { useEditor } from "./editor-context";
import { LimitsSection } from "./limits-section";

const MOST_PROMPTS = 12;

export function DetailsForm() {
  const { agent, state, autosave, readOnly } = useEditor();
  const { description, suggestedPrompts: prompts } = state.draft;
  const setPrompts = (suggestedPrompts: string[], timing?: SaveTiming) =>
    autosave.edit((draft) => ({ ...draft, suggestedPrompts }), timing);
  // Typing in the spare row at the end adds a prompt.
  const rows = readOnly || prompts.length >= MOST_PROMPTS ? prompts : [...prompts, ""];

  return (
    <>
      <Field label="Description" hint="For the people who use this agent. The model does not see it.">
        <Textarea
          rows={2}
          readOnly={Boolean(readOnly)}
          value={description}
          onChange={({ target }) => autosave.edit((draft) => ({ ...draft, description: target.value }), "after-pause")}
        />
      </Field>
      <Section title="Suggested prompts" description={`Offered at the start of a conversation. Up to ${MOST_PROMPTS}.`}>
        {rows.map((prompt, index) => {
          const remove = () => setPrompts(prompts.filter((_, at) => at !== index));
          const spare = index === prompts.length;
          return (
            // biome-ignore lint/suspicious/noArrayIndexKey: the spare row must keep its focus as it becomes a prompt
            <div key={index} className="grid grid-cols-[1fr_2rem] gap-1">
              <Input
                aria-label={`Suggested prompt ${index + 1}`}
                placeholder="Add a prompt"
                readOnly={Boolean(readOnly)}
                value={prompt}
                onChange={({ target }) =>
                  setPrompts([...prompts.slice(0, index), target.value, ...prompts.slice(index + 1)], "after-pause")
                }
                onBlur={() => !spare && !readOnly && !prompt.trim() && remove()}
              />
              {prompt.trim() && !readOnly && (
                <IconButton icon={X} label={`Remove prompt ${index + 1}`} onClick={remove} />
              )}
            </div>
          );
        })}
      </Section>
      <LimitsSection />
      <ReleaseGateSection agent={agent} />
    </>
  );
}
