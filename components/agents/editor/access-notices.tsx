import { useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { RequestAccess } from "@/components/access/request-access";
import { api, hasCode } from "@/components/shell/api";
import { Callout } from "@/components/ui/callout";
import { formatList } from "@/components/ui/format";
import { defaultRole } from "@/lib/features/access/roles";
import { nounOf } from "@/lib/platform/operation/permission-table";
import { useEditor } from "./editor-context";

const BANNER = "shrink-0 rounded-none border-x-0 border-t-0 px-5";

/** What stops this person from saving, and what the live release's author has lost. */
export function AccessNotices() {
  const { agent, check, state, readOnly } = useEditor();
  const queryClient = useQueryClient();
  const refused = hasCode(state.error, "FORBIDDEN") || hasCode(state.error, "NOT_FOUND");
  useEffect(() => {
    if (refused) void queryClient.invalidateQueries({ queryKey: api.agents.check.key() });
  }, [refused, queryClient]);

  // Where the draft has problems, its cards already offer the request.
  const blocked = !readOnly && check.unusable.length > 0 && (refused || check.problems.length === 0);
  const lost = check.lostAccess;
  return (
    <>
      {blocked && (
        <Callout tone="warning" title="To save this draft, you need access to all that it uses" className={BANNER}>
          <div className="mt-1 max-h-32 space-y-1.5 overflow-y-auto">
            {check.unusable.map((part) => (
              <RequestAccess key={`${part.kind} ${part.name}`} {...part} leastRole={defaultRole(part.kind)} />
            ))}
          </div>
        </Callout>
      )}
      {lost && (
        <Callout tone="warning" title={`The author of release ${agent.liveRelease} has lost access`} className={BANNER}>
          {lost.author} may no longer use{" "}
          {formatList(lost.parts.map(({ kind, name }) => `the ${nounOf(kind)} ${name}`))}. The release keeps running.
        </Callout>
      )}
    </>
  );
}
