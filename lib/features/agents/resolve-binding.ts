import type { Approval } from "@/lib/engine/runtime/types";
import type { BoundTool } from "../integrations/call-tool";
import { lacksCredential, toolsOf } from "../integrations/connection";
import { splitToolName } from "../integrations/tool-name";
import type { Step } from "./agent-definition";
import type { References } from "./load-references";
import type { Fault } from "./problems";

/** What a definition may reach: for a draft, what its editor may use; for a release, what it was released with. */
export type Reach = (kind: "repository" | "model" | "config" | "knowledge", id: string) => boolean;

export interface Scope {
  references: References;
  reaches: Reach;
  step: Step;
}

export interface Binding {
  tool: string;
  config: string | null;
  /** Declared by the skill, as opposed to added by the builder. */
  required: boolean;
  approval: Approval;
  /** What applies while the step sets none. */
  defaultApproval: Approval;
  bound?: BoundTool;
  fault?: Fault;
}

export function resolveBinding(scope: Scope, tool: string, config: string | null, required: boolean): Binding {
  const outcome = bind(scope, tool, config);
  const readOnly = "spec" in outcome && outcome.spec.readOnly;
  const defaultApproval = readOnly ? "allow" : "ask";
  const approval = scope.step.approvals[tool] ?? defaultApproval;
  return {
    tool,
    config,
    required,
    approval,
    defaultApproval,
    ...("spec" in outcome ? { bound: outcome } : { fault: outcome }),
  };
}

function bind({ references, reaches }: Scope, toolName: string, configName: string | null): BoundTool | Fault {
  const { integration: name, tool } = splitToolName(toolName);
  const integration = references.integrations.get(name);
  if (!integration) return { code: "integration_missing", message: `There is no integration "${name}".` };

  const config = integration.configs.find(({ id, name }) => name === configName && reaches("config", id));
  const tools = toolsOf(integration, config);
  const spec = tools?.get(tool);
  const label = `${name}/${configName}`;
  if (tools && !spec) {
    return { code: "tool_not_offered", message: `${config ? label : name} no longer offers a tool "${tool}".` };
  }
  if (!configName) return { code: "config_not_chosen", message: `No config is chosen for ${toolName}.` };
  if (!config) return { code: "config_missing", message: `No config ${label} is available.` };
  if (lacksCredential(config)) return { code: "credential_missing", message: `The config ${label} has no credential.` };
  if (config.checkStatus === "rejected") {
    return { code: "credential_rejected", message: `The credential of ${label} was rejected. ${config.checkMessage}` };
  }
  if (!spec) {
    const cause = config.checkMessage ?? "It has not been tested.";
    return { code: "config_unreachable", message: `The tools of ${label} could not be listed. ${cause}` };
  }
  return { integration, config, spec };
}
