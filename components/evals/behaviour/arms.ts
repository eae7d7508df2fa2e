import { formatTokens } from "@/components/ui/format";
import type { Outputs } from "@/lib/api/client";

export type Result = Outputs["behaviour"]["result"];
export type Arm = Result["arms"][number];
export type Attempt = Result["cases"][number]["attempts"][number];

const NAMES = { candidate: "Candidate", current: "Current", none: "No skill" };

export const armName = ({ arm, version }: Arm) => (version === null ? NAMES[arm] : `${NAMES[arm]} v${version}`);

/** One column for each arm, where there is room. */
export const ARM_COLUMNS = "grid gap-3 md:auto-cols-fr md:grid-flow-col";

export const tokensText = ({ input, output }: Arm["usage"]) =>
  input === null && output === null ? "Tokens not counted" : formatTokens((input ?? 0) + (output ?? 0));
