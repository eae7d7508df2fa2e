import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { errorMessage } from "@/components/ui/error-message";
import { Field } from "@/components/ui/field";
import { formatList } from "@/components/ui/format";
import { Select } from "@/components/ui/select";
import { Status } from "@/components/ui/status";
import { Textarea } from "@/components/ui/textarea";
import { coversRole } from "@/lib/features/access/roles";
import { nounOf, permissionsOfRole, rolesOf } from "@/lib/platform/operation/permission-table";
import { ability, capitalized, type Thing } from "./access-words";

/** A thing by its name, and the role that is missing on it. */
export type Need = Omit<Thing, "id"> & { leastRole: string };

const NAMES_SHOWN = 3;

/** Names who can help, and asks them. It shows nothing when the role is held, or there is no such thing to ask for. */
export function RequestAccess(need: Need) {
  const { kind, name, leastRole } = need;
  const { data, error } = useQuery(api.access.whoCanFix.queryOptions({ input: { kind, name } }));
  const [asking, setAsking] = useState(false);
  if (error && !data) return <p className="text-muted">Its managers could not be listed. {errorMessage(error)}</p>;
  if (!data?.thing || coversRole(data.thing.permissions, kind, leastRole)) return null;

  const { managers, lastRequest } = data.thing;
  const names = managers.slice(0, NAMES_SHOWN).map(({ name, isTeam }) => (isTeam ? `the team ${name}` : name));
  const who = formatList(managers.length > NAMES_SHOWN ? [...names, `${managers.length - NAMES_SHOWN} more`] : names);
  const waiting =
    lastRequest?.status === "pending" && coversRole(permissionsOfRole(kind, lastRequest.role), kind, leastRole);
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
      <p className="wrap-anywhere min-w-0">
        The {nounOf(kind)} <span className="font-medium">{name}</span> is managed by {who || "the workspace's admins"}.
        {lastRequest?.status === "declined" && " Your last request was declined."}
      </p>
      {waiting ? (
        <Status tone="warning">Access requested</Status>
      ) : (
        <Button size="sm" onClick={() => setAsking(true)}>
          Request access
        </Button>
      )}
      {asking && <RequestDialog {...need} onClose={() => setAsking(false)} />}
    </div>
  );
}

function RequestDialog({ kind, name, leastRole, onClose }: Need & { onClose(): void }) {
  const [role, setRole] = useState(leastRole);
  const [message, setMessage] = useState("");
  const request = useMutation(api.access.request.mutationOptions({ onSuccess: onClose }));
  const roles = rolesOf(kind).filter((role) => coversRole(permissionsOfRole(kind, role), kind, leastRole));
  const gives = permissionsOfRole(kind, role).map((permission) => ability(kind, permission));
  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="sm"
      title={`Request access to ${name}`}
      description="Those who manage it find your request in their inbox."
      bodyClassName="space-y-4"
      onSubmit={() => request.mutate({ kind, name, role, message })}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" loading={request.isPending}>
            Send request
          </Button>
        </>
      }
    >
      <Field label="Role" hint={`Lets you ${gives.join("; ")}.`}>
        <Select value={role} onChange={({ target }) => setRole(target.value)}>
          {roles.map((role) => (
            <option key={role} value={role}>
              {capitalized(role)}
            </option>
          ))}
        </Select>
      </Field>
      <Field label="Message" hint="Optional. Say what you need it for.">
        <Textarea rows={3} maxLength={1000} value={message} onChange={({ target }) => setMessage(target.value)} />
      </Field>
      {request.error && <Callout tone="danger">{errorMessage(request.error)}</Callout>}
    </Dialog>
  );
}
