import { Status } from "@/components/ui/status";
import type { Tone } from "@/components/ui/tone";
import type { Config } from "./integration-types";

const STATUSES: Record<Config["status"], { tone: Tone; word: string }> = {
  ok: { tone: "success", word: "Connected" },
  untested: { tone: "neutral", word: "Not tested" },
  credential_missing: { tone: "danger", word: "Credential missing" },
  rejected: { tone: "danger", word: "Credential rejected" },
  signed_out: { tone: "danger", word: "Sign-in ended" },
  unreachable: { tone: "warning", word: "Unreachable" },
};

export function needsCredential({ status }: Pick<Config, "status">): boolean {
  return status === "credential_missing" || status === "rejected" || status === "signed_out";
}

export function ConfigStatus({ config }: { config: Pick<Config, "status"> }) {
  const { tone, word } = STATUSES[config.status];
  return <Status tone={tone}>{word}</Status>;
}
