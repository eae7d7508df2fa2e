import { useQuery } from "@tanstack/react-query";
import { toast } from "sonner";
import { api, client } from "@/components/shell/api";
import { Callout } from "@/components/ui/callout";
import { Section } from "@/components/ui/section";
import { useEditor } from "../editor/editor-context";
import { Checklist } from "./checklist";
import { ReleaseDiffView } from "./release-diff-view";
import { HELD_STILL, ReviewDialog } from "./review-dialog";

export function RollbackDialog({ to, verb, onClose }: { to: number; verb: string; onClose: () => void }) {
  const { name } = useEditor().agent;
  const preview = useQuery(api.agents.previewRollback.queryOptions({ input: { name, to }, ...HELD_STILL }));
  return (
    <ReviewDialog
      title={`${verb} to release ${to}`}
      description="It takes effect with the next message. A skill version that you roll back from also leaves open conversations. The draft stays as it is."
      confirmLabel={verb}
      preview={preview}
      disabledReason={({ problems, from }) =>
        (from === to && `Release ${to} is live already.`) || (problems.length > 0 && `Release ${to} cannot go live.`)
      }
      onConfirm={async ({ from }) => {
        await client.agents.rollBack({ name, to, from });
        toast.success(`Release ${to} is live`);
      }}
      onClose={onClose}
    >
      {({ problems, warnings, diff, from }) => (
        <>
          <Checklist problems={[...problems, ...warnings]} />
          {problems.length > 0 && (
            <Callout tone="danger" title={`Release ${to} cannot go live`}>
              Remove the cause, or restore the release into the draft, fix it there and release that.
            </Callout>
          )}
          {problems.length === 0 && warnings.length > 0 && (
            <Callout tone="warning">Release {from} has the same problems, so they do not stop you.</Callout>
          )}
          <Section title={`Changes from release ${from}`}>
            <ReleaseDiffView diff={diff} />
          </Section>
        </>
      )}
    </ReviewDialog>
  );
}
