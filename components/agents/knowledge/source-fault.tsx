import { Button } from "@/components/ui/button";
import type { Fault } from "@/lib/features/agents/problems";
import { useEditor } from "../editor/editor-context";
import { FaultNotice } from "../fault-notice";
import type { SourceActions } from "./source-row";
import { useSources } from "./use-sources";

type SourceFaultProps = { fault: Fault; name: string; source: string | null; actions: SourceActions };

export function SourceFault({ fault, name, source, actions }: SourceFaultProps) {
  const { readOnly } = useEditor();
  const { sources, loaded } = useSources();
  if (readOnly) return <FaultNotice fault={fault} advice="An editor of this agent can fix this." />;
  const mayUse = (wanted: string | null) => sources.some((candidate) => candidate.name === wanted);
  if (mayUse(source)) return <FaultNotice fault={fault} advice="You may use it, so your next edit restores it." />;
  const wanted = source ?? name;
  return (
    <FaultNotice
      fault={fault}
      advice={sources.length > 0 && !mayUse(name) && "Choose one above, or create one."}
      need={{ kind: "knowledge", name: wanted, leastRole: "user" }}
    >
      {mayUse(name) && (
        <Button size="sm" onClick={() => actions.bind(name, name)}>
          Use {name}
        </Button>
      )}
      {loaded && !mayUse(wanted) && (
        <Button size="sm" onClick={() => actions.create(name, wanted)}>
          Create source
        </Button>
      )}
    </FaultNotice>
  );
}
