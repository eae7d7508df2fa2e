"use client";

import { type ReactNode, useEffect, useRef } from "react";
import { Button } from "./button";
import { Callout } from "./callout";
import { Dialog } from "./dialog";

interface FormDialogProps {
  title: string;
  description: ReactNode;
  submitLabel: string;
  /** What is being waited for. Nothing can be submitted meanwhile. */
  busy: string | false;
  /** Once something was saved, leaving no longer cancels it. */
  saved?: boolean;
  failure?: { title: string; message: string } | null;
  disabledReason?: string | false;
  onSubmit(): void;
  onClose(): void;
  children: ReactNode;
}

export function FormDialog({ title, description, busy, failure, onClose, children, ...props }: FormDialogProps) {
  const end = useRef<HTMLDivElement>(null);
  const message = busy ? undefined : failure?.message;
  useEffect(() => {
    if (message) end.current?.scrollIntoView({ block: "nearest" });
  }, [message]);
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={title}
      description={description}
      onSubmit={props.onSubmit}
      bodyClassName="space-y-4"
      footer={
        <>
          <span role="status" className="mr-auto text-muted text-xs">
            {busy}
          </span>
          <Button onClick={onClose}>{props.saved ? "Done" : "Cancel"}</Button>
          <Button type="submit" variant="primary" loading={Boolean(busy)} disabledReason={props.disabledReason}>
            {props.submitLabel}
          </Button>
        </>
      }
    >
      {children}
      {message && (
        <div ref={end} className="scroll-mb-5">
          <Callout tone="danger" title={failure?.title}>
            {message}
          </Callout>
        </div>
      )}
    </Dialog>
  );
}
