import { useState } from "react";
import { GateVerdict } from "@/components/evals/gates/gate-verdict";
import { useGate } from "@/components/evals/gates/use-gate";
import { approvalRequested } from "@/components/review/request-wording";
import { client } from "@/components/shell/api";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { testsPath } from "@/lib/features/evals/gates/tests-path";
import { LATEST } from "@/lib/features/skills/skill-ref";
import { labelProblem } from "../label-problem";
import { refOf } from "../skill-address";
import { useVersions } from "../use-versions";
import { ImpactDialog } from "./impact-dialog";
import { useLabels } from "./use-labels";
import { pinsAlongWith } from "./use-pin-move";
import type { ActionProps } from "./version-action";

export function PromoteDialog({ version, ...props }: ActionProps & { version: number }) {
  const held = new Map(props.skill.allLabels.map((label) => [label.name, label.version]));
  const { protectedLabels = [], requireApproved = false } = useLabels(props.skill.id).data ?? {};
  const approved = useVersions(props.skill.id).data?.items.find((entry) => entry.version === version)?.approvedBy;
  // A version that a label held before it was protected can still be put up for approval.
  const settled = (name: string) =>
    held.get(name) === version && !(requireApproved && !approved && protectedLabels.includes(name));
  const offered = [...new Set(["production", "staging", ...protectedLabels, ...held.keys()])].filter(
    (name) => name !== LATEST && !settled(name),
  );
  const [picked, setChosen] = useState<string>();
  const chosen = picked ?? offered[0] ?? "";
  const [custom, setCustom] = useState("");
  const label = chosen || custom.trim();
  const from = held.get(label);
  const problem = labelProblem(label) ?? (settled(label) && "This version already has that label.");
  const waits = protectedLabels.includes(label);
  const gate = useGate(props.skill.id, version).data;
  const gated = from !== version && gate?.labels.includes(label);

  async function promote() {
    const { status } = await client.skills.promote({ ref: refOf(props.skill, version), label });
    return status === "pending" ? approvalRequested(label) : `“${label}” now points to version ${version}`;
  }

  return (
    <ImpactDialog
      {...props}
      title={`Promote version ${version}`}
      description={
        waits
          ? `“${label}” is protected. It moves once a second person approves.`
          : "Agents that follow the label get this version the next time they activate the skill."
      }
      confirmLabel={waits ? "Request approval" : "Promote"}
      problem={problem || (gated && !gate?.passed && "Its tests have to pass first.")}
      version={version}
      from={from === version ? undefined : from}
      proposal={problem ? null : { label }}
      pins={waits ? undefined : pinsAlongWith(from, version)}
      act={promote}
    >
      <div className="grid gap-3 sm:grid-cols-[16rem_16rem]">
        <Field
          label="Label"
          hint={from && from !== version && !problem && `Moves from version ${from} to version ${version}.`}
        >
          <Select value={chosen} onChange={(event) => setChosen(event.target.value)}>
            {offered.map((name) => (
              <option key={name}>{name}</option>
            ))}
            <option value="">New label…</option>
          </Select>
        </Field>
        {!chosen && (
          <Field label="Label name" error={custom && problem}>
            <Input value={custom} onChange={(event) => setCustom(event.target.value)} placeholder="canary" />
          </Field>
        )}
      </div>
      {gate && gated && (
        <GateVerdict
          gate={gate}
          version={version}
          label={label}
          onLeave={() => props.onAction(null)}
          href={testsPath(refOf(props.skill), version)}
        />
      )}
    </ImpactDialog>
  );
}
