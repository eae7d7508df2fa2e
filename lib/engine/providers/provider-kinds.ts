export const PROVIDER_KINDS = ["openai-compatible", "openai", "anthropic", "google", "rehearsal"] as const;

export type ProviderKind = (typeof PROVIDER_KINDS)[number];
export type RemoteKind = Exclude<ProviderKind, "rehearsal">;

interface Provider {
  label: string;
  defaultBaseUrl: string | null;
  needsKey: boolean;
  /** For a model that states none: a size that most of the provider's models reach. */
  usualWindow: number;
}

export const PROVIDERS: Record<ProviderKind, Provider> = {
  "openai-compatible": { label: "OpenAI-compatible", defaultBaseUrl: null, needsKey: false, usualWindow: 128_000 },
  openai: { label: "OpenAI", defaultBaseUrl: "https://api.openai.com/v1", needsKey: true, usualWindow: 128_000 },
  anthropic: {
    label: "Anthropic",
    defaultBaseUrl: "https://api.anthropic.com/v1",
    needsKey: true,
    usualWindow: 200_000,
  },
  google: {
    label: "Google",
    defaultBaseUrl: "https://generativelanguage.googleapis.com/v1beta",
    needsKey: true,
    usualWindow: 1_048_576,
  },
  rehearsal: { label: "Rehearsal", defaultBaseUrl: null, needsKey: false, usualWindow: 1_000_000 },
};

/** OpenAI-compatible servers, each at its default address. */
export const PRESETS: { label: string; baseUrl: string; needsKey: boolean }[] = [
  { label: "Ollama", baseUrl: "http://127.0.0.1:11434/v1", needsKey: false },
  { label: "LM Studio", baseUrl: "http://127.0.0.1:1234/v1", needsKey: false },
  { label: "llama.cpp", baseUrl: "http://127.0.0.1:8080/v1", needsKey: false },
  { label: "vLLM", baseUrl: "http://127.0.0.1:8000/v1", needsKey: false },
  { label: "OpenRouter", baseUrl: "https://openrouter.ai/api/v1", needsKey: true },
];
