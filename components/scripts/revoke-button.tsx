import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { toast } from "sonner";
import { api } from "@/components/shell/api";
import { refOf } from "@/components/skills/skill-address";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import type { ScriptGrant } from "./script-grant";

export function RevokeButton({ grant: { skill, version, kind, name, mayRevoke } }: { grant: ScriptGrant }) {
  const [confirming, setConfirming] = useState(false);
  const revoke = useMutation(
    api.scripts.revoke.mutationOptions({ onSuccess: () => toast.success(`${name} is revoked`) }),
  );
  const ref = refOf(skill, version);
  const who = kind === "host" ? "an admin of the repository" : "an admin of the repository or a manager of the config";
  return (
    <>
      <Button
        size="sm"
        disabledReason={!mayRevoke && `Only ${who} can revoke this.`}
        onClick={() => setConfirming(true)}
      >
        Revoke
      </Button>
      <ConfirmDialog
        open={confirming}
        onOpenChange={setConfirming}
        title={`Revoke ${name}?`}
        description={`From their next run, in every agent, the scripts of ${ref} lose this ${kind}.`}
        confirmLabel="Revoke"
        onConfirm={() => revoke.mutateAsync({ ref, kind, name })}
      />
    </>
  );
}
