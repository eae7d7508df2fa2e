import { Cpu } from "lucide-react";
import { Combobox } from "@/components/ui/combobox";
import { Field } from "@/components/ui/field";
import type { SkillChoice } from "../offer";
import { MODEL } from "../variant";
import { ModelPicker, skillItems, VersionPicker } from "../variant-pickers";
import type { Comparison } from "./compare-params";

type FieldsProps = { comparison: Comparison; choices: SkillChoice[]; onChange(next: Comparison): void };

export function ComparisonFields({ comparison, choices, onChange }: FieldsProps) {
  const choiceOf = (name: string) => choices.find(({ skill }) => skill === name);
  const { skill } = comparison;
  return (
    <div className="grid max-w-2xl grid-cols-3 gap-3">
      <Field label="Compare">
        <Combobox
          value={skill}
          searchLabel="Search skills"
          items={[{ value: MODEL, label: "Models", icon: Cpu }, ...skillItems(choices)]}
          onSelect={(next) =>
            next !== skill && onChange({ skill: next, a: String(choiceOf(next)?.version || ""), b: "" })
          }
        />
      </Field>
      {(["a", "b"] as const).map((side) => {
        const value = comparison[side];
        const onSelect = (next: string) => next !== value && onChange({ ...comparison, [side]: next });
        return (
          <Field key={side} label={`${skill === MODEL ? "Model" : "Version"} ${side.toUpperCase()}`}>
            {skill === MODEL ? (
              <ModelPicker {...{ value, onSelect }} />
            ) : (
              <VersionPicker skill={choiceOf(skill)} {...{ value, onSelect }} />
            )}
          </Field>
        );
      })}
    </div>
  );
}

/** The versions of a skill that is active, since that one shaped the replies. Otherwise models. */
export function likelyComparison(choices: SkillChoice[]): Comparison {
  const active = choices.find(({ state, skillId }) => state === "active" && skillId);
  return { skill: active?.skill ?? MODEL, a: String(active?.version || ""), b: "" };
}
