import { OAuthReturn } from "@/components/integrations/oauth-return";

export const metadata = { title: "Connecting" };

export default function OAuthCallbackPage() {
  return <OAuthReturn />;
}
