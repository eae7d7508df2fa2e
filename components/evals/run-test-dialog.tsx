import { useMutation } from "@tanstack/react-query";
import { Bot } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { refOf, type Skill } from "@/components/skills/skill-address";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Checkbox } from "@/components/ui/checkbox";
import { EmptyState } from "@/components/ui/empty-state";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Select } from "@/components/ui/select";
import { SkeletonRows } from "@/components/ui/skeleton";
import { EstimateNotice } from "./test-run-progress";
import { type TestPlace, useTestTarget } from "./use-test-target";

/** What every operation that starts a test takes. */
export type TestTargetInput = { name: string; skill: string; step: string; allowWrites: boolean };

type RunTestDialogProps = {
  skill: Skill;
  title: string;
  description?: ReactNode;
  submitLabel?: string;
  initial?: TestPlace;
  /** For work that calls no tool. */
  withoutTools?: boolean;
  /** For work that Rehearsal cannot do. */
  needsLanguageModel?: boolean;
  disabledReason?: string | false;
  /** The dialog closes when this resolves, and shows the error when it rejects. */
  onRun(target: TestTargetInput): Promise<unknown>;
  onClose(): void;
  children?: ReactNode;
};

export function RunTestDialog({ skill, onRun, onClose, children, ...props }: RunTestDialogProps) {
  const { agents, using, others, agent, steps, step, estimate, error, choose } = useTestTarget(skill, props.initial);
  const [allowWrites, setAllowWrites] = useState(false);
  const run = useMutation({ mutationFn: (target: TestTargetInput) => onRun(target) });
  const target = agent && step && { name: agent, skill: refOf(skill, skill.version), step: step.name, allowWrites };
  const unable =
    estimate &&
    props.needsLanguageModel &&
    "Rehearsal is not a language model, so it cannot do this. Choose a step with a real model.";
  return (
    <FormDialog
      title={props.title}
      description={
        props.description ?? `v${skill.version} runs beside the other skills of a step in the agent's draft.`
      }
      submitLabel={props.submitLabel ?? "Run"}
      busy={run.isPending && "Working…"}
      failure={run.error && { title: "That did not work", message: run.error.message }}
      disabledReason={target ? unable || props.disabledReason : "Choose an agent first."}
      onSubmit={() => target && run.mutate(target, { onSuccess: onClose })}
      onClose={onClose}
    >
      <QueryBoundary query={agents} skeleton={<SkeletonRows rows={3} />}>
        {() =>
          agent ? (
            <>
              <div className="grid gap-4 sm:grid-cols-2">
                <Field label="Agent">
                  <Select value={agent} onChange={(event) => choose({ agent: event.target.value })}>
                    <AgentGroup label="Agents that use this skill" names={using} />
                    <AgentGroup label="Agents without it" names={others} />
                  </Select>
                </Field>
                <Field label="Step" hint={step && `Model: ${step.model}`}>
                  <Select value={step?.name ?? ""} onChange={(event) => choose({ agent, step: event.target.value })}>
                    {steps.map(({ name }) => (
                      <option key={name}>{name}</option>
                    ))}
                  </Select>
                </Field>
              </div>
              {error && <Callout tone="danger">{error.message}</Callout>}
              {unable ? <Callout tone="warning">{unable}</Callout> : estimate && <EstimateNotice />}
              {children}
              {!props.withoutTools && (
                <div>
                  <Checkbox label="Allow tools that write" checked={allowWrites} onCheckedChange={setAllowWrites} />
                  <p className="mt-1 text-muted text-xs">
                    {allowWrites
                      ? "Their calls are really made, and nobody is asked for approval."
                      : "Their calls are recorded and not made."}
                  </p>
                </div>
              )}
            </>
          ) : (
            <NoAgent />
          )
        }
      </QueryBoundary>
    </FormDialog>
  );
}

function AgentGroup({ label, names }: { label: string; names: string[] }) {
  if (names.length === 0) return null;
  return (
    <optgroup label={label}>
      {names.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </optgroup>
  );
}

function NoAgent() {
  return (
    <EmptyState
      icon={Bot}
      className="py-6"
      title="There is no agent that you may test"
      text="A test takes its model and its other skills from an agent. Make one, or ask for the tester role on one."
      action={
        <Button asChild>
          <Link href="/agents">Go to agents</Link>
        </Button>
      }
    />
  );
}
