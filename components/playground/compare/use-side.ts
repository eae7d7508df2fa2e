import { useState } from "react";
import { errorMessage } from "@/components/ui/error-message";
import type { Variant } from "@/lib/features/conversations/variant-schema";
import type { Canned, Message } from "../conversation-store";
import { useChat } from "../use-chat";

export type Side = ReturnType<typeof useSide>;

/** One of two conversations. A message that it could not take is kept, so that it can catch up with the other. */
export function useSide({ variant, ...options }: Parameters<typeof useChat>[0] & { variant: Variant }) {
  const chat = useChat(options);
  const setup = JSON.stringify([chat.id, variant]);
  const [failure, setFailure] = useState<{ setup: string; message: Message; cause: string }>();

  /** True when the server has the message. */
  async function send(message: Message, canned: Canned | undefined): Promise<boolean> {
    setFailure(undefined);
    try {
      await chat.send({ ...message, variant, canned });
      return true;
    } catch (error) {
      setFailure({ setup, message, cause: errorMessage(error) });
      return false;
    }
  }

  return {
    chat,
    send,
    variant: chat.about ? chat.about.variant : variant,
    failure: failure?.setup === setup ? failure : undefined,
  };
}
