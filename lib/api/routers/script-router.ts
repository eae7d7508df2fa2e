import { getScriptSettings, setScriptSettings } from "@/lib/features/scripts/change-settings";
import { allowScriptHost, bindScriptSecret } from "@/lib/features/scripts/give-grant";
import { getSkillScripts, listScriptGrants } from "@/lib/features/scripts/list-grants";
import { revokeScriptGrant } from "@/lib/features/scripts/revoke-grant";
import { runDraftScript } from "@/lib/features/scripts/run-draft-script";

export const scriptRouter = {
  scripts: {
    settings: getScriptSettings,
    setSettings: setScriptSettings,
    ofSkill: getSkillScripts,
    grants: listScriptGrants,
    allowHost: allowScriptHost,
    bindSecret: bindScriptSecret,
    revoke: revokeScriptGrant,
    runDraft: runDraftScript,
  },
};
