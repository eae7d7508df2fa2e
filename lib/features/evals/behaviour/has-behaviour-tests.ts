import { EVALS_PATH } from "@/lib/engine/evals/behaviour/evals-path";
import type { VersionRow } from "@/lib/platform/db/rows";
import { filesOf } from "../../skills/stored-version";

/** True for a file with faults too, so that breaking it passes no gate. */
export function hasBehaviourTests(version: Pick<VersionRow, "files">): boolean {
  return filesOf(version).some(({ path }) => path === EVALS_PATH);
}
