import { Sparkles } from "lucide-react";
import { useState } from "react";
import { client } from "@/components/shell/api";
import type { Skill } from "@/components/skills/skill-address";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { RunTestDialog } from "../run-test-dialog";
import { cannotTest } from "./cannot-test";
import type { Proposal } from "./review-cases-dialog";

export function DraftCasesButton({ skill, onDrafted }: { skill: Skill; onDrafted(proposal: Proposal): void }) {
  const [open, setOpen] = useState(false);
  const [count, setCount] = useState("8");
  return (
    <>
      <Button icon={Sparkles} disabledReason={cannotTest(skill)} onClick={() => setOpen(true)}>
        Draft with a model
      </Button>
      {open && (
        <RunTestDialog
          skill={skill}
          title="Draft trigger cases"
          description="A step's model reads the skill and its neighbours. You review its cases before any is saved."
          submitLabel="Draft"
          withoutTools
          needsLanguageModel
          onClose={() => setOpen(false)}
          onRun={async (target) => {
            const { model, cases } = await client.triggers.draftCases({ ...target, count: Number(count) });
            onDrafted({ origin: "drafted", from: `the model ${model}`, cases });
          }}
        >
          <Field label="Prompts of each kind">
            <Input
              required
              type="number"
              min={1}
              max={25}
              value={count}
              onChange={({ target }) => setCount(target.value)}
            />
          </Field>
        </RunTestDialog>
      )}
    </>
  );
}
