import { Play, WandSparkles } from "lucide-react";
import { useState } from "react";
import { client } from "@/components/shell/api";
import type { Skill } from "@/components/skills/skill-address";
import { Button, type ButtonProps } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { DEFAULT_RUNS, TRIGGER_LIMITS } from "@/lib/engine/evals/triggers/trigger-cases";
import { RunTestDialog } from "../run-test-dialog";
import type { TestPlace } from "../use-test-target";
import { useTestView } from "../use-test-view";
import { cannotTest } from "./cannot-test";

const KINDS = {
  trigger: { icon: Play, title: "Run the trigger tests", start: client.triggers.run },
  improve: { icon: WandSparkles, title: "Improve the description", start: client.improve.start },
};

type StartTrialsButtonProps = ButtonProps & { skill: Skill; kind: keyof typeof KINDS; initial?: TestPlace };

/** Starts either kind of run that tries the saved prompts, and opens it. */
export function StartTrialsButton({ skill, kind, initial, ...button }: StartTrialsButtonProps) {
  const { icon, title, start } = KINDS[kind];
  const { openSection } = useTestView();
  const [open, setOpen] = useState(false);
  const [runs, setRuns] = useState(String(DEFAULT_RUNS));
  return (
    <>
      <Button
        {...button}
        icon={icon}
        disabledReason={cannotTest(skill) || button.disabledReason}
        onClick={() => setOpen(true)}
      />
      {open && (
        <RunTestDialog
          {...{ skill, title, initial }}
          needsLanguageModel={kind === "improve"}
          onClose={() => setOpen(false)}
          onRun={async (target) => openSection(kind, (await start({ ...target, runs: Number(runs) })).id)}
        >
          <Field label="Repeats" hint="A prompt fires the skill when at least half of its repeats activate it.">
            <Input
              required
              type="number"
              min={1}
              max={TRIGGER_LIMITS.runs}
              value={runs}
              onChange={({ target }) => setRuns(target.value)}
            />
          </Field>
        </RunTestDialog>
      )}
    </>
  );
}
