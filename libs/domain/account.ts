export const SCOPES = ['publish', 'read', 'resend', 'manage', 'payloads'] as const;
export type Scope = (typeof SCOPES)[number];

export interface Merchant {
  id: string;
  name: string;
  /** Set on a sub-account. */
  platformId?: string;
  sandbox: boolean;
}
