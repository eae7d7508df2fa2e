import { answerApproval } from "@/lib/features/conversations/answer-approval";
import { callToolByForm } from "@/lib/features/conversations/call-tool-by-form";
import { deleteConversation } from "@/lib/features/conversations/delete-conversation";
import { getConversation } from "@/lib/features/conversations/get-conversation";
import { getOffer } from "@/lib/features/conversations/get-offer";
import { getRequest } from "@/lib/features/conversations/get-request";
import { listConversations } from "@/lib/features/conversations/list-conversations";
import { startRun } from "@/lib/features/conversations/start-run";
import { stopRun } from "@/lib/features/conversations/stop-run";
import { watchRun } from "@/lib/features/conversations/watch-run";
import { getRun } from "@/lib/features/runs/get-run";
import { listRuns } from "@/lib/features/runs/list-runs";
import { shareRun } from "@/lib/features/runs/share-run";
import { getRetention, previewRetention, setRetention } from "@/lib/features/settings/retention";
import { downloadWorkFile, readWorkFile } from "@/lib/features/work-files/read-work-file";
import { uploadAttachment } from "@/lib/features/work-files/upload-attachment";

export const runRouter = {
  conversations: { list: listConversations, get: getConversation, offer: getOffer, delete: deleteConversation },
  runs: {
    list: listRuns,
    get: getRun,
    share: shareRun,
    start: startRun,
    callTool: callToolByForm,
    watch: watchRun,
    request: getRequest,
    answer: answerApproval,
    stop: stopRun,
    upload: uploadAttachment,
    readFile: readWorkFile,
    downloadFile: downloadWorkFile,
  },
  settings: { retention: getRetention, previewRetention, setRetention },
};
