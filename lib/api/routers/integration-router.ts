import { beginConnect } from "@/lib/features/integrations/begin-connect";
import { deleteConfig } from "@/lib/features/integrations/delete-config";
import { deleteIntegration } from "@/lib/features/integrations/delete-integration";
import { disconnectConfig } from "@/lib/features/integrations/disconnect-config";
import { finishConnect } from "@/lib/features/integrations/finish-connect";
import { getIntegration, listIntegrations } from "@/lib/features/integrations/list-integrations";
import { createConfig, updateConfig } from "@/lib/features/integrations/save-config";
import { createIntegration, updateIntegration } from "@/lib/features/integrations/save-integration";
import { testConfig } from "@/lib/features/integrations/test-config";
import { deleteModel } from "@/lib/features/models/delete-model";
import { listModels } from "@/lib/features/models/list-models";
import { createModel, updateModel } from "@/lib/features/models/save-model";
import { testModel } from "@/lib/features/models/test-model";

export const integrationRouter = {
  integrations: {
    list: listIntegrations,
    get: getIntegration,
    create: createIntegration,
    update: updateIntegration,
    delete: deleteIntegration,
  },
  configs: {
    create: createConfig,
    update: updateConfig,
    test: testConfig,
    delete: deleteConfig,
    connect: beginConnect,
    finishConnect,
    disconnect: disconnectConfig,
  },
  models: { list: listModels, create: createModel, update: updateModel, test: testModel, delete: deleteModel },
};
