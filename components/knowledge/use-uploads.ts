import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import type { FileWithPath } from "react-dropzone";
import { api, client } from "@/components/shell/api";
import { errorMessage } from "@/components/ui/error-message";
import type { Outputs } from "@/lib/api/client";
import { isClutter } from "@/lib/engine/skill-format/paths";

export interface Upload {
  id: number;
  name: string;
  result?: Outputs["knowledge"]["upload"];
  failure?: string;
}

export const isWaiting = ({ result, failure }: Upload) => !result && !failure;

/** A dropped folder's files keep their paths, or two named `index.md` would replace each other. */
const withPath = (file: FileWithPath) => new File([file], (file.path ?? file.name).replace(/^\.?\//, ""));

/** Sends files one after another. One that is refused does not stop the rest. */
export function useUploads(name: string) {
  const queryClient = useQueryClient();
  const [uploads, setUploads] = useState<Upload[]>([]);
  const queue = useRef({ lastId: 0, done: Promise.resolve() });

  async function send(id: number, body: File) {
    const end = await client.knowledge.upload({ params: { name }, body }).then(
      (result) => ({ result }),
      (error) => ({ failure: errorMessage(error) }),
    );
    setUploads((all) => all.map((upload) => (upload.id === id ? { ...upload, ...end } : upload)));
    void queryClient.invalidateQueries({ queryKey: api.knowledge.key() });
  }

  function add(files: FileWithPath[]) {
    for (const file of files.map(withPath).filter(({ name }) => !isClutter(name))) {
      const id = ++queue.current.lastId;
      setUploads((all) => [...all, { id, name: file.name }]);
      queue.current.done = queue.current.done.then(() => send(id, file));
    }
  }

  const busy = uploads.some(isWaiting);
  useEffect(() => {
    if (!busy) return;
    const askFirst = (event: Event) => event.preventDefault();
    window.addEventListener("beforeunload", askFirst);
    return () => window.removeEventListener("beforeunload", askFirst);
  }, [busy]);

  return { uploads, add, clear: () => setUploads((all) => all.filter(isWaiting)) };
}
