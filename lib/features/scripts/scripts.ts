import type { ScriptCall, ScriptResult } from "@/lib/engine/sandbox/types";
import type { Platform } from "@/lib/platform/platform";
import type { StoredVersion } from "../skills/stored-version";

export class Scripts {
  constructor(readonly platform: Platform) {}

  async run(_skillName: string, _version: StoredVersion, _call: ScriptCall): Promise<ScriptResult> {
    throw new Error("Scripts cannot run here, since there is no sandbox.");
  }
}
