import { useMutation } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { errorMessage } from "@/components/ui/error-message";
import { Field } from "@/components/ui/field";
import { Picker } from "@/components/ui/picker";
import type { SkillChoice } from "./offer";
import { messageOf, type Run } from "./run";
import type { Chat, Rerun } from "./use-chat";
import { MODEL, valueIn, withValue } from "./variant";
import { ModelPicker, skillItems, VersionPicker } from "./variant-pickers";

type RerunDialogProps = {
  chat: Chat;
  run: Run;
  choices: SkillChoice[];
  rerun(input: Rerun): Promise<void>;
  onClose(): void;
};

export function RerunDialog({ chat, run, choices, rerun, onClose }: RerunDialogProps) {
  const [variant, setVariant] = useState(chat.about?.variant ?? {});
  const [added, setAdded] = useState<string[]>([]);
  // An agent may hold thousands of skills, so only those in play are listed at first.
  const listed = choices.filter(
    ({ skill, skillId, state }) =>
      skillId && (state === "active" || valueIn(chat.about?.variant, skill) || added.includes(skill)),
  );
  const others = choices.filter((choice) => !listed.includes(choice));
  const start = useMutation({
    meta: { keepsQueries: true },
    mutationFn: () => rerun({ rerunOf: run.id, message: messageOf(run) ?? "", variant }),
    onSuccess: onClose,
  });
  const propsFor = (subject: string) => ({
    value: valueIn(variant, subject),
    onSelect: (value: string) => setVariant(withValue(variant, subject, value)),
    own: "As the agent has it",
  });

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Rerun on another version or model"
      description="A new conversation goes on from this message. The agent and this conversation stay as they are."
      onSubmit={() => start.isPending || start.mutate()}
      bodyClassName="flex flex-col gap-4"
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" loading={start.isPending}>
            Rerun
          </Button>
        </>
      }
    >
      <Field label="Model">
        <ModelPicker {...propsFor(MODEL)} />
      </Field>
      {listed.map((choice) => (
        <Field key={choice.skill} label={`Version of ${choice.skill}`}>
          <VersionPicker skill={choice} {...propsFor(choice.skill)} />
        </Field>
      ))}
      {others.length > 0 && (
        <Picker
          searchLabel="Search skills"
          items={skillItems(others)}
          onSelect={(skill) => setAdded([...added, skill])}
          trigger={
            <Button size="sm" icon={Plus} className="self-start">
              Change a skill's version
            </Button>
          }
        />
      )}
      {start.error && <Callout tone="danger">{errorMessage(start.error)}</Callout>}
    </Dialog>
  );
}
