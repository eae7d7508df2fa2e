import { useMutation } from "@tanstack/react-query";
import { client } from "@/components/shell/api";

/** Leaves for a config's OAuth sign-in, which comes back to this page. */
export function useConnect(onError?: (error: Error) => void) {
  return useMutation({
    meta: { keepsQueries: true },
    mutationFn(config: { integration: string; name: string }) {
      const page = new URL(window.location.href);
      // Or the dialog would be open again on the way back.
      page.searchParams.delete("addConfig");
      return client.configs.connect({ ...config, returnTo: page.href });
    },
    onSuccess: ({ authorizationUrl }) => window.location.assign(authorizationUrl),
    onError,
  });
}
