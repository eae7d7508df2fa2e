import { deleteSource } from "@/lib/features/knowledge/delete-source";
import { listSources } from "@/lib/features/knowledge/list-sources";
import { createSource, updateSource } from "@/lib/features/knowledge/save-source";
import { uploadDocument } from "@/lib/features/knowledge/upload-document";

export const knowledgeRouter = {
  knowledge: {
    list: listSources,
    create: createSource,
    update: updateSource,
    upload: uploadDocument,
    delete: deleteSource,
  },
};
