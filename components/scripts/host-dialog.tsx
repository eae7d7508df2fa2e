import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { client } from "@/components/shell/api";
import { refOf } from "@/components/skills/skill-address";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { GrantDialog, type GrantProps } from "./grant-dialog";

export function HostDialog(props: GrantProps) {
  const { skill, proposal, onClose } = props;
  const [host, setHost] = useState(proposal.name ?? "");
  const grant = useMutation({
    mutationFn: () => client.scripts.allowHost({ ref: refOf(skill, skill.version), host }),
    onSuccess: onClose,
  });
  return (
    <GrantDialog
      {...props}
      title="Allow a host"
      confirmLabel="Allow"
      problem={!host.trim() && "Enter a host first."}
      grant={grant}
    >
      <Field label="Host" hint="A host alone means ports 80 and 443. For another, write host:port.">
        <Input
          placeholder="api.example.com"
          spellCheck={false}
          value={host}
          onChange={({ target }) => setHost(target.value)}
        />
      </Field>
      <Callout tone="warning">
        The scripts can send this host whatever they can read: the conversation’s files, their arguments, and any secret
        that this version is granted. It may be a host on the server’s private network.
      </Callout>
    </GrantDialog>
  );
}
