import type { BackEnd } from "./back-end";
import type { SandboxOptions, SandboxStatus } from "./sandbox";

export type Choice = Omit<SandboxStatus, "backEnd"> & { backEnd: BackEnd | null };

export async function chooseBackEnd(_options: SandboxOptions): Promise<Choice> {
  return { backEnd: null, reason: "There is no sandbox.", languages: [] };
}
