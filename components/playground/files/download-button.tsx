import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { toast } from "sonner";
import { client } from "@/components/shell/api";
import { Button, type ButtonProps } from "@/components/ui/button";
import { errorMessage } from "@/components/ui/error-message";
import type { RunFile } from "./run-files";

/** Not a link: a file's address is its hash, so two of the same content would be saved under one name. */
export function DownloadButton({ file: { runId, hash, path }, ...props }: ButtonProps & { file: RunFile }) {
  const download = useMutation({
    meta: { keepsQueries: true },
    async mutationFn() {
      const bytes = await client.runs.downloadFile({ id: runId, hash });
      const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
      Object.assign(document.createElement("a"), { href, download: path.split("/").at(-1) }).click();
      // Some browsers read it only once the person has chosen a place.
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
    onError: (error) => toast.error(`${path} was not downloaded`, { description: errorMessage(error) }),
  });
  return <Button icon={Download} loading={download.isPending} onClick={() => download.mutate()} {...props} />;
}
