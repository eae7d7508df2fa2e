"use client";

import { useMutation } from "@tanstack/react-query";
import { Plug, Unplug } from "lucide-react";
import Link from "next/link";
import { useRouter, useSearchParams } from "next/navigation";
import { useEffect, useRef } from "react";
import { toast } from "sonner";
import { api } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { errorMessage } from "@/components/ui/error-message";

/** Where an authorization server sends the person back to. It finishes the sign-in, and returns to where they began. */
export function OAuthReturn() {
  const query = useSearchParams();
  const router = useRouter();
  const { mutate, data, error } = useMutation(
    api.configs.finishConnect.mutationOptions({
      onSuccess({ status, message, config, returnTo }) {
        if (status !== "ok") return;
        toast.success(`${config} is connected`, { description: message });
        router.replace(returnTo);
      },
    }),
  );
  // A state works once, and an effect may run twice.
  const sent = useRef(false);
  useEffect(() => {
    if (sent.current) return;
    sent.current = true;
    const [state = "", code, iss, error, errorDescription] = ["state", "code", "iss", "error", "error_description"].map(
      (name) => query.get(name) ?? undefined,
    );
    mutate({ state, code, iss, error, errorDescription });
  }, [query, mutate]);

  const failure = error ? errorMessage(error) : data?.status !== "ok" && data?.message;
  if (!failure) return <EmptyState icon={Plug} title="Finishing the sign-in…" className="flex-1" />;
  return (
    <EmptyState
      icon={Unplug}
      tone="danger"
      title={data ? `${data.config} was not connected` : "Nothing was connected"}
      text={failure}
      className="flex-1"
      action={
        <Button asChild>
          <Link replace href={data?.returnTo ?? "/integrations"}>
            {data ? "Go back" : "All integrations"}
          </Link>
        </Button>
      }
    />
  );
}
