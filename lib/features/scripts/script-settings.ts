import { z } from "zod";
import { DEFAULT_SCRIPT_LIMITS, type ScriptLimits } from "@/lib/engine/sandbox/types";
import { textSchema } from "../field-schemas";

const KILOBYTE = 1024;
const MEGABYTE = 1024 * KILOBYTE;

function between(least: number, most: number) {
  const rule = `Use a whole number from ${least} to ${most.toLocaleString("en-US")}`;
  return z.number(rule).int(rule).min(least, rule).max(most, rule);
}

export const scriptSettingsSchema = z.strictObject({
  seconds: between(1, 600),
  memoryMegabytes: between(256, 16_384),
  outputKilobytes: between(1, 16_384).describe("Of stdout and stderr together"),
  pythonEnvironment: textSchema(1000).min(1).nullable().describe("A virtual environment's folder on the server"),
});

export type ScriptSettings = z.infer<typeof scriptSettingsSchema>;

const DEFAULTS: ScriptSettings = {
  seconds: DEFAULT_SCRIPT_LIMITS.seconds,
  memoryMegabytes: DEFAULT_SCRIPT_LIMITS.memoryBytes / MEGABYTE,
  outputKilobytes: DEFAULT_SCRIPT_LIMITS.outputBytes / KILOBYTE,
  pythonEnvironment: null,
};

export function scriptSettingsOf(workspace: { scriptSettings: string }): ScriptSettings {
  return { ...DEFAULTS, ...JSON.parse(workspace.scriptSettings) };
}

export function limitsOf({ seconds, memoryMegabytes, outputKilobytes }: ScriptSettings): ScriptLimits {
  const chosen = { seconds, memoryBytes: memoryMegabytes * MEGABYTE, outputBytes: outputKilobytes * KILOBYTE };
  return { ...DEFAULT_SCRIPT_LIMITS, ...chosen };
}
