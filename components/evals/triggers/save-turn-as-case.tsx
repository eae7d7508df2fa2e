import { skipToken, useQuery } from "@tanstack/react-query";
import { ChevronDown, FlaskConical } from "lucide-react";
import { choicesOf, type SkillChoice } from "@/components/playground/offer";
import { messageOf, type Run, startOf } from "@/components/playground/run";
import { api } from "@/components/shell/api";
import { IconButton } from "@/components/ui/icon-button";
import { Picker } from "@/components/ui/picker";
import { DRAFT_VERSION } from "@/lib/features/skills/skill-ref";
import { sayNotSaved, useAddCases } from "./use-add-cases";

/** For testers, and for the skills that they may use. */
export function SaveTurnAsCase({ run }: { run: Run }) {
  const conversationId = startOf(run)?.conversationId;
  const { data: choices = [] } = useQuery(
    api.conversations.offer.queryOptions({
      // The conversation decides the agent, whatever the name.
      input: conversationId ? { name: "current", conversationId } : skipToken,
      select: ({ steps }) => choicesOf(steps),
    }),
  );
  const add = useAddCases();
  const query = messageOf(run);
  const skills = choices.filter(
    ({ skillId, state, version }) => skillId && state !== "manual" && version !== DRAFT_VERSION,
  );
  if (!query?.trim() || skills.length === 0) return null;

  const fired = run.events.flatMap((event) =>
    event.type === "skill.activated" && event.by === "model" ? event.skill : [],
  );
  const activated = skills.filter(({ skill }) => fired.includes(skill));
  const save = ({ skill, skillId = "" }: SkillChoice, shouldTrigger: boolean) =>
    add
      .mutateAsync({ ref: skillId, skillName: skill, origin: "playground", cases: [{ query, shouldTrigger }] })
      .catch(sayNotSaved);
  const options = [...new Set([...activated, ...skills])].flatMap((choice) =>
    [true, false].map((shouldTrigger) => {
      const verb = !shouldTrigger ? "not fire" : activated.includes(choice) ? "fire" : "have fired";
      const label = `Should ${verb} ${choice.skill}`;
      return { value: label, label, save: () => save(choice, shouldTrigger) };
    }),
  );
  const [first] = activated;
  return (
    <div className="-mt-1 flex shrink-0 items-center">
      {first && (
        <IconButton
          size="sm"
          icon={FlaskConical}
          label={`Save as a trigger case that should fire ${first.skill}`}
          loading={add.isPending}
          onClick={() => save(first, true)}
        />
      )}
      <Picker
        align="end"
        searchLabel="Search skills"
        items={options}
        footer="The message is saved alone, without files or earlier turns."
        onSelect={(chosen) => options.find(({ value }) => value === chosen)?.save()}
        trigger={
          <IconButton
            size="sm"
            icon={first ? ChevronDown : FlaskConical}
            label={first ? "Save as another trigger case" : "Save as a trigger case"}
          />
        }
      />
    </div>
  );
}
