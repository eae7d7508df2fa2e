import { versionText } from "@/components/playground/version-text";
import { Status } from "@/components/ui/status";
import type { Tone } from "@/components/ui/tone";
import type { Outputs } from "@/lib/api/client";

export type RunSummary = Outputs["runs"]["list"]["items"][number];

export const STATUS_WORDING: Record<RunSummary["status"], { label: string; tone: Tone }> = {
  running: { label: "Running", tone: "neutral" },
  waiting: { label: "Waiting", tone: "warning" },
  completed: { label: "Completed", tone: "success" },
  failed: { label: "Failed", tone: "danger" },
  stopped: { label: "Stopped", tone: "neutral" },
};

export function RunStatus({ status }: Pick<RunSummary, "status">) {
  const { label, tone } = STATUS_WORDING[status];
  return (
    <Status tone={tone} busy={status === "running"}>
      {label}
    </Status>
  );
}

export const releaseText = (release: number | null) => (release === null ? "Draft" : `Release ${release}`);

export const skillsText = (skills: RunSummary["skills"]) =>
  skills.map(({ skill, version }) => `${skill} ${versionText(version)}`).join(", ");
