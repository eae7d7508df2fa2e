"use client";

import {
  Blocks,
  BookOpen,
  Bot,
  Cpu,
  History,
  Inbox,
  KeyRound,
  type LucideIcon,
  MessageCircle,
  MessagesSquare,
  Plug,
  ScrollText,
  Settings,
  Users,
} from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useInboxCount } from "@/components/review/use-inbox-count";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { Logo } from "@/components/ui/logo";
import { AccountMenu } from "./account-menu";
import { useMe } from "./studio-providers";

export function Sidebar() {
  const { onlyChats, isAdmin } = useMe();
  return (
    <aside className="flex shrink-0 bg-canvas max-md:items-center max-md:gap-2 max-md:border-b max-md:px-3 md:w-48 md:flex-col md:border-r">
      <Link href="/" prefetch={false} className="flex h-12 shrink-0 items-center rounded-md md:px-4">
        <Logo className="max-sm:[&>span]:sr-only" />
      </Link>
      <nav
        aria-label="Main"
        className="relative flex min-w-0 flex-1 overflow-auto md:flex-col md:gap-4 md:px-2 md:pt-1"
      >
        {onlyChats ? (
          <NavLink href="/chat" label="Chat" icon={MessageCircle} />
        ) : (
          <>
            <Group>
              <NavLink href="/skills" label="Skills" icon={Blocks} />
              <NavLink href="/agents" label="Agents" icon={Bot} />
              <NavLink href="/playground" label="Playground" icon={MessagesSquare} />
              <NavLink href="/runs" label="Runs" icon={History} />
              <InboxLink />
            </Group>
            <Group title="Connect">
              <NavLink href="/integrations" label="Integrations" icon={Plug} />
              <NavLink href="/knowledge" label="Knowledge" icon={BookOpen} />
              <NavLink href="/models" label="Models" icon={Cpu} />
              <NavLink href="/keys" label="API keys" icon={KeyRound} />
            </Group>
          </>
        )}
        {isAdmin && (
          <Group title="Admin">
            <NavLink href="/people" label="People" icon={Users} />
            <NavLink href="/audit" label="Audit" icon={ScrollText} />
            <NavLink href="/settings" label="Settings" icon={Settings} />
          </Group>
        )}
      </nav>
      <AccountMenu />
    </aside>
  );
}

function Group({ title, children }: { title?: string; children: ReactNode }) {
  return (
    <div className="flex md:flex-col md:gap-px">
      {title && <p className="px-2 pb-1 text-muted text-xs max-md:hidden">{title}</p>}
      {children}
    </div>
  );
}

function InboxLink() {
  const count = useInboxCount();
  return (
    <NavLink href="/inbox" label="Inbox" icon={Inbox}>
      {count > 0 && (
        <Badge tone="accent" className="ml-auto">
          {count}
        </Badge>
      )}
    </NavLink>
  );
}

function NavLink({
  href,
  label,
  icon: Icon,
  children,
}: {
  href: string;
  label: string;
  icon: LucideIcon;
  children?: ReactNode;
}) {
  const top = usePathname().split("/")[1];
  const current = href === (top === "drafts" ? "/skills" : `/${top}`);
  return (
    <Link
      href={href}
      aria-current={current ? "page" : undefined}
      className={cn(
        "flex h-8 shrink-0 items-center gap-2.5 rounded-md px-2 font-medium -outline-offset-2 transition-colors",
        current ? "bg-selected text-text" : "text-muted hover:bg-hover hover:text-text",
      )}
    >
      <Icon className="size-4 shrink-0" />
      <span className="max-md:sr-only">{label}</span>
      {children}
    </Link>
  );
}
