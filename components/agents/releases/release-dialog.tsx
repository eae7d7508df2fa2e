import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { toast } from "sonner";
import { api, client } from "@/components/shell/api";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Section } from "@/components/ui/section";
import { useEditor } from "../editor/editor-context";
import { usePlace } from "../editor/use-place";
import { partWith } from "../faults";
import { Checklist } from "./checklist";
import { ReleaseDiffView } from "./release-diff-view";
import { HELD_STILL, ReviewDialog } from "./review-dialog";

export function ReleaseDialog({ onClose }: { onClose: () => void }) {
  const { name } = useEditor().agent;
  const { showStep } = usePlace();
  const [message, setMessage] = useState("");
  const preview = useQuery(api.agents.previewRelease.queryOptions({ input: { name }, ...HELD_STILL }));
  return (
    <ReviewDialog
      title={`Release ${name}`}
      description="It goes live for the API, the CLI and runners with their next message."
      confirmLabel="Release"
      preview={preview}
      disabledReason={({ problems, unchanged, live }) =>
        (problems.length > 0 && "Fix the draft's problems first.") ||
        (unchanged && `Nothing has changed since release ${live}.`)
      }
      onConfirm={async ({ revision, digest }) => {
        const { release } = await client.agents.release({ name, revision, digest, message });
        toast.success(`Release ${release} is live`);
      }}
      onClose={onClose}
    >
      {({ problems, requireTests, diff, live }) => (
        <>
          <Checklist
            problems={problems}
            requireTests={requireTests}
            onJump={(problem) => {
              onClose();
              void showStep(problem.step, partWith(problem));
            }}
          />
          <Field label="Message" aside="Optional">
            <Input
              placeholder="What changed, and why"
              maxLength={1000}
              value={message}
              onChange={({ target }) => setMessage(target.value)}
            />
          </Field>
          <Section title={live ? `Changes from release ${live}` : "The first release"}>
            <ReleaseDiffView diff={diff} whole={!live} />
          </Section>
        </>
      )}
    </ReviewDialog>
  );
}
