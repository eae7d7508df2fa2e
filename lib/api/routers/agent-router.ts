import { checkAgent } from "@/lib/features/agents/check-agent";
import { createAgent } from "@/lib/features/agents/create-agent";
import { deleteAgent } from "@/lib/features/agents/delete-agent";
import { getAgent, listAgents } from "@/lib/features/agents/list-agents";
import { listKeptDrafts } from "@/lib/features/agents/list-kept-drafts";
import { getRelease, listReleases } from "@/lib/features/agents/list-releases";
import { previewStep } from "@/lib/features/agents/preview-step";
import { rebindAgents } from "@/lib/features/agents/rebind-agents";
import { previewRelease, releaseAgent } from "@/lib/features/agents/release-agent";
import { restoreRelease } from "@/lib/features/agents/restore-release";
import { previewRollback, rollBackAgent } from "@/lib/features/agents/roll-back-agent";
import { saveDraft } from "@/lib/features/agents/save-draft";
import { applyManifests } from "@/lib/features/manifests/apply-manifests";
import { getSampleToken } from "@/lib/features/sample/get-sample-token";
import { installSample } from "@/lib/features/sample/install-sample";

export const agentRouter = {
  agents: {
    list: listAgents,
    get: getAgent,
    create: createAgent,
    saveDraft,
    rebind: rebindAgents,
    keptDrafts: listKeptDrafts,
    check: checkAgent,
    preview: previewStep,
    previewRelease,
    release: releaseAgent,
    releases: listReleases,
    getRelease,
    previewRollback,
    rollBack: rollBackAgent,
    restoreRelease,
    delete: deleteAgent,
  },
  manifests: { apply: applyManifests },
  sample: { install: installSample, token: getSampleToken },
};
