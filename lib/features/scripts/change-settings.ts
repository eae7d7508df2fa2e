import { z } from "zod";
import { badRequest } from "@/lib/platform/errors";
import { WORKSPACE } from "@/lib/platform/operation/audit";
import { change } from "@/lib/platform/operation/change";
import { operation, workspaceAdmin } from "@/lib/platform/operation/operation";
import { DONE, done, noInput } from "../field-schemas";
import { checkPythonEnvironment } from "./python-environment";
import { type ScriptSettings, scriptSettingsOf, scriptSettingsSchema } from "./script-settings";
import { Scripts } from "./scripts";

export const backEndSchema = z.enum(["native", "portable"]).nullable().describe("Null when scripts cannot run");

export const getScriptSettings = operation({
  route: { method: "GET", path: "/settings/scripts", summary: "Read which sandbox runs scripts, and their limits" },
  input: noInput,
  output: z.object({
    backEnd: backEndSchema,
    reason: z.string().nullable().describe("Why it is not the native one"),
    languages: z.array(z.string()),
    chosen: z.enum(["auto", "native", "portable"]).describe("The server's SKILLYARD_SANDBOX"),
    settings: scriptSettingsSchema,
    pythonFault: z.string().nullable().describe("Why the saved Python environment cannot be used now"),
  }),
  permission: workspaceAdmin,
  async handler({ context: { db, platform } }) {
    const settings = scriptSettingsOf(await db.workspace.findUniqueOrThrow({ where: { id: 1 } }));
    const { sandbox: chosen, dataDir } = platform.settings;
    const python = settings.pythonEnvironment
      ? await checkPythonEnvironment(settings.pythonEnvironment, dataDir)
      : null;
    return { ...(await platform.service(Scripts).status()), chosen, settings, pythonFault: python?.fault ?? null };
  },
});

export const setScriptSettings = operation({
  route: {
    method: "PATCH",
    path: "/settings/scripts",
    summary: "Change the limits or the Python environment of scripts",
  },
  input: scriptSettingsSchema.partial(),
  output: done,
  permission: workspaceAdmin,
  async handler({ context, input }) {
    const { dataDir } = context.platform.settings;
    const python = input.pythonEnvironment ? await checkPythonEnvironment(input.pythonEnvironment, dataDir) : null;
    if (python?.fault) throw badRequest(python.fault);
    return change(context, async ({ tx, audit }) => {
      const before = scriptSettingsOf(await tx.workspace.findUniqueOrThrow({ where: { id: 1 } }));
      const after = { ...before, ...input, ...(python && { pythonEnvironment: python.folder }) };
      const fields = (Object.keys(after) as (keyof ScriptSettings)[]).filter((field) => after[field] !== before[field]);
      if (fields.length === 0) return DONE;
      await tx.workspace.updateMany({ data: { scriptSettings: JSON.stringify(after) } });
      const changes = Object.fromEntries(
        fields.map((field) => [field, { before: before[field], after: after[field] }]),
      );
      audit({ action: "workspace.script_settings_changed", subject: WORKSPACE, changes });
      return DONE;
    });
  },
});
