import type { RuntimeSkill, RuntimeStep, RuntimeTool } from "@/lib/engine/runtime/types";

const NOT_CALLED = "This is a test, so the call was recorded and not made. Go on as if it had succeeded.";

/**
 * A step that never waits for a person. Unless `allowWrites`, a tool that may write or that asks is not called, and
 * scripts run without their hosts and secrets. A denied tool stays denied.
 */
export function unattendedStep(step: RuntimeStep, allowWrites: boolean): RuntimeStep {
  const unattended = (tool: RuntimeTool): RuntimeTool => {
    if (tool.approval === "deny" || (tool.readOnly && tool.approval === "allow")) return tool;
    const call: RuntimeTool["call"] = allowWrites
      ? tool.call
      : async () => ({ output: NOT_CALLED, isError: false, canned: true });
    return { ...tool, approval: "allow", call };
  };
  const skills = step.skills.map((skill): RuntimeSkill => {
    const { runScript, tools } = skill;
    return {
      ...skill,
      prepareScripts: undefined,
      tools: tools.map(unattended),
      runScript: runScript && ((call) => runScript({ ...call, withoutGrants: !allowWrites })),
    };
  });
  return { ...step, tools: step.tools.map(unattended), skills };
}
