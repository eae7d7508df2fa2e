import { useMutation } from "@tanstack/react-query";
import { PanelRightClose, Play } from "lucide-react";
import { memo, useState } from "react";
import { toast } from "sonner";
import type { AutosaveState } from "@/components/autosave/autosave";
import { SaveStatus } from "@/components/autosave/save-state";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { repositoryHref, skillHref } from "../skill-address";
import { useDraft } from "./draft-context";
import { DraftMenu } from "./draft-menu";
import { PublishDialog } from "./publish-dialog";
import { usePlace } from "./use-place";

export const DraftHeader = memo(function DraftHeader({ status }: Pick<AutosaveState<unknown>, "status">) {
  const { draft, autosave } = useDraft();
  const { repository, name, skillName, baseVersion, latestVersion, changed } = draft;
  const [place, go] = usePlace();
  const [publishing, setPublishing] = useState(false);
  const save = useMutation({
    mutationFn: autosave.flush,
    meta: { keepsQueries: true },
    onSuccess: () => setPublishing(true),
    onError: ({ message }) => toast.error("The draft must be saved to publish it", { description: message }),
  });
  const same = !changed && baseVersion === latestVersion && autosave.getState().revision === draft.revision;
  return (
    <>
      <PageHeader
        breadcrumb={[
          { label: "Skills", href: "/skills" },
          { label: repository, href: repositoryHref(repository) },
          ...(skillName
            ? [{ label: skillName, href: skillHref({ repository, name: skillName }) }, { label: "Draft" }]
            : [{ label: name }]),
        ]}
        badges={skillName ? <Badge>From version {baseVersion}</Badge> : <Badge tone="accent">Not published</Badge>}
        actions={
          <>
            <SaveStatus status={status} />
            <Button
              icon={place.try ? PanelRightClose : Play}
              aria-pressed={place.try}
              onClick={() => go({ try: !place.try, run: false })}
            >
              Try it
            </Button>
            <Button
              variant="primary"
              loading={save.isPending}
              disabledReason={same && status === "saved" && `Nothing has changed since version ${baseVersion}.`}
              onClick={() => save.mutate()}
            >
              Publish
            </Button>
            <DraftMenu />
          </>
        }
      />
      {publishing && <PublishDialog onClose={() => setPublishing(false)} />}
    </>
  );
});
