import type { BackEnd } from "./back-end";
import { tryNativeBackEnd } from "./native/self-test";
import { createPortableBackEnd } from "./portable/portable-back-end";
import type { SandboxOptions, SandboxStatus } from "./sandbox";

export type Choice = Omit<SandboxStatus, "backEnd"> & { backEnd: BackEnd | null };

/** There is no third choice: a script never runs unsandboxed. */
export async function chooseBackEnd({ backEnd, cacheDir, privateDirs }: SandboxOptions): Promise<Choice> {
  const native =
    backEnd === "portable"
      ? "This server is set to use the portable sandbox."
      : await tryNativeBackEnd(cacheDir, privateDirs);
  if (typeof native !== "string") return { backEnd: native, reason: null, languages: native.languages };
  if (backEnd === "native") return { backEnd: null, reason: native, languages: [] };
  return {
    backEnd: createPortableBackEnd(),
    reason: native,
    languages: ["python", "javascript", "typescript", "shell"],
  };
}
