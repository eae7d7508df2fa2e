import { createDraft } from "@/lib/features/drafts/create-draft";
import { discardDraft } from "@/lib/features/drafts/discard-draft";
import { downloadDraftFile, readDraftFile, uploadDraftFile } from "@/lib/features/drafts/draft-files";
import { getDraft, listKeptSkillDrafts } from "@/lib/features/drafts/get-draft";
import { listDrafts } from "@/lib/features/drafts/list-drafts";
import { openDraft } from "@/lib/features/drafts/open-draft";
import { publishDraft } from "@/lib/features/drafts/publish-draft";
import { reviewDraft } from "@/lib/features/drafts/review-draft";
import { saveSkillDraft } from "@/lib/features/drafts/save-skill-draft";
import { tryDraft } from "@/lib/features/drafts/try-draft";
import { exportRepository, previewExport } from "@/lib/features/exports/export-repository";
import { exportSkill } from "@/lib/features/exports/export-skill";
import { checkSource } from "@/lib/features/imports/check-source";
import { deleteSource } from "@/lib/features/imports/delete-source";
import { importSkills } from "@/lib/features/imports/import-skills";
import { importSource } from "@/lib/features/imports/import-source";
import { listSources } from "@/lib/features/imports/list-sources";
import { setSourceToken } from "@/lib/features/imports/set-source-token";
import { updateSource } from "@/lib/features/imports/update-source";
import { createRepository } from "@/lib/features/repositories/create-repository";
import { deleteRepository } from "@/lib/features/repositories/delete-repository";
import { getPolicy } from "@/lib/features/repositories/get-policy";
import { listRepositories } from "@/lib/features/repositories/list-repositories";
import { setPolicy } from "@/lib/features/repositories/set-policy";
import { updateRepository } from "@/lib/features/repositories/update-repository";
import { approveRequest } from "@/lib/features/review/approve-request";
import { rejectRequest, withdrawRequest } from "@/lib/features/review/close-request";
import { getLabelRequest, listLabelRequests } from "@/lib/features/review/list-requests";
import { archiveSkill } from "@/lib/features/skills/archive-skill";
import { blockVersion, unblockVersion } from "@/lib/features/skills/block-version";
import { deleteSkill } from "@/lib/features/skills/delete-skill";
import { diffVersions } from "@/lib/features/skills/diff-versions";
import { downloadFile } from "@/lib/features/skills/download-file";
import { getImpact } from "@/lib/features/skills/get-impact";
import { getSkill } from "@/lib/features/skills/get-skill";
import { listActivity } from "@/lib/features/skills/list-activity";
import { listFilters } from "@/lib/features/skills/list-filters";
import { listLabels } from "@/lib/features/skills/list-labels";
import { listSkills } from "@/lib/features/skills/list-skills";
import { listVersions } from "@/lib/features/skills/list-versions";
import { movePins } from "@/lib/features/skills/move-pins";
import { moveSkill } from "@/lib/features/skills/move-skill";
import { promoteVersion } from "@/lib/features/skills/promote-version";
import { readFile } from "@/lib/features/skills/read-file";
import { renameSkill } from "@/lib/features/skills/rename-skill";
import { rollBackLabel } from "@/lib/features/skills/roll-back-label";
import { getUsage } from "@/lib/features/usage/get-usage";
import { listSkillRuns } from "@/lib/features/usage/list-skill-runs";

export const skillRouter = {
  repositories: {
    list: listRepositories,
    create: createRepository,
    update: updateRepository,
    export: exportRepository,
    previewExport,
    delete: deleteRepository,
    policy: getPolicy,
    setPolicy,
  },
  review: {
    list: listLabelRequests,
    get: getLabelRequest,
    approve: approveRequest,
    reject: rejectRequest,
    withdraw: withdrawRequest,
  },
  skills: {
    list: listSkills,
    filters: listFilters,
    get: getSkill,
    versions: listVersions,
    activity: listActivity,
    readFile,
    downloadFile,
    import: importSkills,
    export: exportSkill,
    diff: diffVersions,
    labels: listLabels,
    impact: getImpact,
    promote: promoteVersion,
    rollBack: rollBackLabel,
    block: blockVersion,
    unblock: unblockVersion,
    movePins,
    usage: getUsage,
    runs: listSkillRuns,
    rename: renameSkill,
    move: moveSkill,
    archive: archiveSkill,
    delete: deleteSkill,
  },
  sources: {
    list: listSources,
    import: importSource,
    check: checkSource,
    update: updateSource,
    setToken: setSourceToken,
    delete: deleteSource,
  },
  drafts: {
    list: listDrafts,
    create: createDraft,
    open: openDraft,
    get: getDraft,
    readFile: readDraftFile,
    downloadFile: downloadDraftFile,
    uploadFile: uploadDraftFile,
    save: saveSkillDraft,
    kept: listKeptSkillDrafts,
    review: reviewDraft,
    publish: publishDraft,
    try: tryDraft,
    discard: discardDraft,
  },
};
