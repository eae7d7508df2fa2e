import { deleteDocument } from "@/lib/features/knowledge/delete-document";
import { deleteSource } from "@/lib/features/knowledge/delete-source";
import { downloadDocument } from "@/lib/features/knowledge/download-document";
import { getSource } from "@/lib/features/knowledge/get-source";
import { listPassages } from "@/lib/features/knowledge/list-passages";
import { listSources } from "@/lib/features/knowledge/list-sources";
import { createSource, updateSource } from "@/lib/features/knowledge/save-source";
import { searchPassages } from "@/lib/features/knowledge/search-passages";
import { uploadDocument } from "@/lib/features/knowledge/upload-document";

export const knowledgeRouter = {
  knowledge: {
    list: listSources,
    create: createSource,
    update: updateSource,
    upload: uploadDocument,
    get: getSource,
    search: searchPassages,
    passages: listPassages,
    download: downloadDocument,
    deleteDocument,
    delete: deleteSource,
  },
};
