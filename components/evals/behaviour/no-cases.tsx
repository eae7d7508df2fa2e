import { FlaskConical } from "lucide-react";
import { EditButton } from "@/components/skills/manage/edit-button";
import type { Skill } from "@/components/skills/skill-address";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { EmptyState } from "@/components/ui/empty-state";

const exampleFor = (name: string) => `{
  "skill_name": "${name}",
  "evals": [
    {
      "id": 1,
      "prompt": "A request, as a person would write it",
      "expected_output": "What a good answer is like",
      "assertions": ["The reply names the next step"],
      "checks": { "activates": ["${name}"] }
    }
  ]
}`;

export function NoCases({ skill }: { skill: Skill }) {
  return (
    <Card className="grid items-center gap-4 p-4 md:grid-cols-2">
      <EmptyState
        icon={FlaskConical}
        className="py-4"
        title="This version has no behaviour tests"
        text="Add the file evals/evals.json in the editor, and publish. A model grades the assertions. Checks need no grader."
        action={<EditButton skill={skill} />}
      />
      <CodeBlock title="evals/evals.json" code={exampleFor(skill.name)} />
    </Card>
  );
}
