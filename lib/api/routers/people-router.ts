import { grantRole, revokeGrant } from "@/lib/features/access/change-grant";
import { decideAccessRequest } from "@/lib/features/access/decide-access-request";
import { explainAccess, listRights } from "@/lib/features/access/explain-access";
import { getGrantImpact } from "@/lib/features/access/grant-impact";
import { listAccessRequests } from "@/lib/features/access/list-access-requests";
import { listGrantees, listGrants } from "@/lib/features/access/list-grants";
import { replaceGrants } from "@/lib/features/access/replace-grants";
import { requestAccess, whoCanFix } from "@/lib/features/access/request-access";
import { stopViewing, viewAs } from "@/lib/features/access/view-as";
import { exportAudit } from "@/lib/features/audit/export-audit";
import { listAudit, listAuditFilters } from "@/lib/features/audit/list-audit";
import { listResourceActivity } from "@/lib/features/audit/list-resource-activity";
import { verifyAudit } from "@/lib/features/audit/verify-audit";
import { createKey } from "@/lib/features/people/create-key";
import { deactivatePerson, reactivatePerson } from "@/lib/features/people/deactivate-person";
import { deleteTeam } from "@/lib/features/people/delete-team";
import { getMe } from "@/lib/features/people/get-me";
import { getHoldings } from "@/lib/features/people/hand-over";
import { invitePerson } from "@/lib/features/people/invite-person";
import { join } from "@/lib/features/people/join";
import { listKeys } from "@/lib/features/people/list-keys";
import { listPeople } from "@/lib/features/people/list-people";
import { listTeams } from "@/lib/features/people/list-teams";
import { changePassword, getAccount, renameSelf } from "@/lib/features/people/own-account";
import { createResetLink } from "@/lib/features/people/reset-link";
import { revokeKey } from "@/lib/features/people/revoke-key";
import { saveServiceAccount } from "@/lib/features/people/save-service-account";
import { saveTeam } from "@/lib/features/people/save-team";
import { setAdmin } from "@/lib/features/people/set-admin";
import { setTeamMembers } from "@/lib/features/people/set-team-members";
import { setUp } from "@/lib/features/people/set-up";

export const peopleRouter = {
  people: {
    me: getMe,
    account: getAccount,
    rename: renameSelf,
    changePassword,
    setUp,
    list: listPeople,
    invite: invitePerson,
    join,
    resetLink: createResetLink,
    setAdmin,
    holdings: getHoldings,
    deactivate: deactivatePerson,
    reactivate: reactivatePerson,
    saveServiceAccount,
  },
  teams: { list: listTeams, save: saveTeam, setMembers: setTeamMembers, delete: deleteTeam },
  keys: { list: listKeys, create: createKey, revoke: revokeKey },
  grants: { replace: replaceGrants },
  access: {
    grants: listGrants,
    grantees: listGrantees,
    grant: grantRole,
    revoke: revokeGrant,
    impact: getGrantImpact,
    explain: explainAccess,
    rightsOf: listRights,
    whoCanFix,
    request: requestAccess,
    requests: listAccessRequests,
    decide: decideAccessRequest,
    viewAs,
    stopViewing,
  },
  audit: {
    list: listAudit,
    filters: listAuditFilters,
    export: exportAudit,
    verify: verifyAudit,
    activity: listResourceActivity,
  },
};
