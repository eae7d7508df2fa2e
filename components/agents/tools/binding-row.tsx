import { Plus, Wrench, X } from "lucide-react";
import { useId } from "react";
import { ConfigStatus } from "@/components/integrations/config-status";
import { ReconnectNotice } from "@/components/integrations/reconnect-notice";
import { Combobox } from "@/components/ui/combobox";
import { passesFocusOn } from "@/components/ui/focus-trail";
import { IconButton } from "@/components/ui/icon-button";
import { Select } from "@/components/ui/select";
import { approvalSchema } from "@/lib/features/agents/agent-definition";
import { splitToolName } from "@/lib/features/integrations/tool-name";
import { BindingName } from "../binding-name";
import { withApproval } from "../draft-edits";
import { type CheckedBinding, useEditor, useStep } from "../editor/editor-context";
import type { Fix } from "./fix-dialog";

export interface BindingActions {
  bind(tools: string[], config: string): void;
  remove(tool: string): void;
  open(fix: Fix): void;
}

type BindingRowProps = { tool: string; config: string | null; checked?: CheckedBinding; actions: BindingActions };

export const BINDING_COLUMNS =
  "grid grid-cols-[1fr_5.5rem_2rem] items-center gap-x-1.5 gap-y-1 @md:grid-cols-[1fr_9rem_5.5rem_2rem]";

/** No config's name has a space. */
const NEW_CONFIG = "new config";

export function BindingRow({ tool, config, checked, actions }: BindingRowProps) {
  const { integrations, readOnly } = useEditor();
  const { step, editStep } = useStep();
  const defaultId = useId();
  const names = splitToolName(tool);
  const integration = integrations.find(({ name }) => name === names.integration);
  const spec = integration?.tools.find(({ name }) => name === names.tool);
  // Until the binding is complete the check cannot tell a read from a write, and says "ask" for both.
  const usual = checked && !checked.fault ? checked.defaultApproval : spec?.readOnly ? "allow" : "ask";
  const approval = step.approvals[tool] ?? usual;
  const why =
    usual === "allow" ? "it only reads" : spec || !checked?.fault ? "it may write" : "it is not known to only read";
  const signedOut = integration?.configs.find(({ name, status }) => name === config && status === "signed_out");
  const bind = (config: string) => actions.bind([tool], config);
  const configs = (integration?.configs ?? []).map((config) => ({
    value: config.name,
    label: config.name,
    meta: <ConfigStatus config={config} />,
  }));

  return (
    <div ref={passesFocusOn} className={BINDING_COLUMNS}>
      <BindingName icon={Wrench} fault={checked?.fault}>
        <p title={spec?.description} className="wrap-anywhere font-mono">
          {tool}
        </p>
        <p id={defaultId} className="text-muted">
          Default: {usual}, as {why}
        </p>
      </BindingName>
      <Combobox
        aria-label={`Config for ${tool}`}
        searchLabel="Search configs"
        placeholder={integration ? "Choose…" : "No integration"}
        disabled={Boolean(readOnly) || !integration}
        value={config}
        items={[...configs, { value: NEW_CONFIG, label: "New config…", icon: Plus }]}
        onSelect={(value) =>
          value === NEW_CONFIG && integration ? actions.open({ kind: "config", integration, bind }) : bind(value)
        }
      />
      <Select
        aria-label={`Approval for ${tool}`}
        title="Whether a call runs at once, waits for a person's approval, or is refused."
        disabled={Boolean(readOnly)}
        aria-describedby={defaultId}
        value={approval}
        onChange={({ target }) => {
          const chosen = approvalSchema.parse(target.value);
          editStep((step) => withApproval(step, tool, chosen === usual ? undefined : chosen));
        }}
      >
        <option value="allow">Allow</option>
        <option value="ask">Ask</option>
        <option value="deny">Deny</option>
      </Select>
      {!checked?.required && !readOnly && (
        <IconButton icon={X} label={`Remove ${tool}`} onClick={() => actions.remove(tool)} />
      )}
      {signedOut && (
        <div className="col-span-full">
          <ReconnectNotice integration={names.integration} config={signedOut.name} />
        </div>
      )}
    </div>
  );
}
