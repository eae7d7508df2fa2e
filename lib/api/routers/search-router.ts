import { getSearchSettings, retryEmbeddings, setSearchSettings } from "@/lib/features/search/change-settings";

export const searchRouter = {
  search: { settings: getSearchSettings, setSettings: setSearchSettings, retry: retryEmbeddings },
};
