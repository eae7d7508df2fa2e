"use client";

import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { StepOverlap } from "@/components/evals/overlap/step-overlap";
import { api, client } from "@/components/shell/api";
import { useVersions } from "@/components/skills/use-versions";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Select } from "@/components/ui/select";
import { SkeletonRows } from "@/components/ui/skeleton";
import type { Outputs } from "@/lib/api/client";
import { nameSchema } from "@/lib/features/field-schemas";
import { formatSkillRef, type SkillRef } from "@/lib/features/skills/skill-ref";
import { attachSkill, changeStep, skillIdOf } from "./draft-edits";
import { describeVersionChoice, VersionSelect } from "./version-select";

type AttachDialogProps = {
  open: boolean;
  onOpenChange: (open: boolean) => void;
  skill: Pick<Outputs["skills"]["list"]["items"][number], "id" | "repository" | "name" | "version" | "allLabels">;
  /** The version to offer pinned, when an older one is on screen. */
  at?: number;
};

const NEW_AGENT = "";

export function AttachDialog(props: AttachDialogProps) {
  return props.open ? <AttachForm {...props} /> : null;
}

function AttachForm({ onOpenChange, skill, at: offered }: AttachDialogProps) {
  const router = useRouter();
  const agents = useQuery(api.agents.list.queryOptions());
  const editable = agents.data?.items.filter(({ permissions }) => permissions.includes("edit")) ?? [];
  const [chosenAgent, chooseAgent] = useState<string>();
  const [chosenStep, chooseStep] = useState<string>();
  const [newName, setNewName] = useState("");
  const [at, setAt] = useState<SkillRef["at"]>(offered ?? null);

  const versions = useVersions(skill.id).data?.items ?? [];
  const newestVersion = versions[0]?.version ?? skill.version;
  const blockedVersions = versions.flatMap(({ version, blockedReason }) => (blockedReason === null ? [] : version));

  const agent = chosenAgent ?? editable[0]?.name ?? NEW_AGENT;
  const detail = useQuery(api.agents.get.queryOptions({ input: agent === NEW_AGENT ? skipToken : { name: agent } }));
  const steps = detail.data?.draft?.definition.steps ?? [];
  const step = steps.find(({ name }) => name === chosenStep) ?? steps[0];
  const attached = step?.skills.some((attachment) => skillIdOf(attachment) === skill.id);

  const attach = useMutation({
    async mutationFn() {
      const name = agent === NEW_AGENT ? await createAgent(newName.trim()) : agent;
      const target = await saveAttachment(name, step?.name, { skill: skill.id, at });
      return `/agents/${name}?${new URLSearchParams({ step: target, focus: `${skill.repository}/${skill.name}` })}`;
    },
    onSuccess: (editor) => router.push(editor),
  });

  return (
    <Dialog
      open
      onOpenChange={onOpenChange}
      size="sm"
      title={`Attach ${skill.name}`}
      description="It goes into the agent's draft, where you bind its tools."
      onSubmit={() => attach.mutate()}
      footer={
        <>
          <Button onClick={() => onOpenChange(false)}>Cancel</Button>
          <Button
            type="submit"
            variant="primary"
            disabled={!agents.data}
            loading={attach.isPending || attach.isSuccess}
          >
            Attach
          </Button>
        </>
      }
    >
      <QueryBoundary query={agents} skeleton={<SkeletonRows rows={3} />}>
        {() => (
          <div className="space-y-4">
            {editable.length > 0 && (
              <Field label="Agent">
                <Select value={agent} onChange={(event) => chooseAgent(event.target.value)}>
                  {editable.map(({ name }) => (
                    <option key={name}>{name}</option>
                  ))}
                  <option value={NEW_AGENT}>New agent…</option>
                </Select>
              </Field>
            )}
            {agent === NEW_AGENT && (
              <Field label="Name of the new agent">
                <Input required autoFocus value={newName} onChange={(event) => setNewName(event.target.value)} />
              </Field>
            )}
            {steps.length > 1 && (
              <Field label="Step">
                <Select value={step?.name} onChange={(event) => chooseStep(event.target.value)}>
                  {steps.map(({ name }) => (
                    <option key={name}>{name}</option>
                  ))}
                </Select>
              </Field>
            )}
            <Field label="Version" hint={describeVersionChoice(at)}>
              <VersionSelect skill={{ ...skill, newestVersion, blockedVersions }} at={at} onChoose={setAt} />
            </Field>
            {step && (
              <StepOverlap key={agent} name={agent} step={step.name} skill={formatSkillRef({ skill: skill.id, at })} />
            )}
            {attached && attach.isIdle && <Callout>It is attached here already, so only its version changes.</Callout>}
            {attach.error && <Callout tone="danger">{attach.error.message}</Callout>}
          </div>
        )}
      </QueryBoundary>
    </Dialog>
  );
}

async function createAgent(name: string): Promise<string> {
  const fault = nameSchema.safeParse(name).error?.issues[0];
  if (fault) throw new Error(`${fault.message}.`);
  await client.agents.create({ name });
  return name;
}

/** Reads the draft afresh, so that an edit made while the dialog was open is no conflict. Returns the step's name. */
async function saveAttachment(name: string, stepName: string | undefined, skill: SkillRef): Promise<string> {
  const { draft } = await client.agents.get({ name });
  const step = draft?.definition.steps.find((step) => !stepName || step.name === stepName);
  if (!draft || !step) throw new Error(`That step of "${name}" is no longer there for you to edit.`);
  const changed = changeStep(draft.definition, step.name, (step) => attachSkill(step, skill));
  await client.agents.saveDraft({ name, draft: changed, revision: draft.revision });
  return step.name;
}
