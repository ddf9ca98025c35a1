// Where the commonest vendors let a credential be revoked. Only pages that need no account name in their address.

/** By how the name of a built-in pattern starts. The first match counts. */
export const REVOKE_PAGES: readonly (readonly [patternStart: string, page: string])[] = [
  ["Anthropic API key", "https://console.anthropic.com/settings/keys"],
  ["Atlassian API token", "https://id.atlassian.com/manage-profile/security/api-tokens"],
  ["AWS long-term access key", "https://console.aws.amazon.com/iam/"],
  ["AWS secret access key", "https://console.aws.amazon.com/iam/"],
  ["Cloudflare user API token", "https://dash.cloudflare.com/profile/api-tokens"],
  ["crates.io", "https://crates.io/settings/tokens"],
  ["DigitalOcean personal token", "https://cloud.digitalocean.com/account/api/tokens"],
  ["Discord bot token", "https://discord.com/developers/applications"],
  ["GitHub classic personal token", "https://github.com/settings/tokens"],
  ["GitHub fine-grained personal token", "https://github.com/settings/personal-access-tokens"],
  ["GitHub OAuth token", "https://github.com/settings/applications"],
  ["GitLab personal", "https://gitlab.com/-/user_settings/personal_access_tokens"],
  ["Google API key", "https://console.cloud.google.com/apis/credentials"],
  ["Google OAuth client secret", "https://console.cloud.google.com/apis/credentials"],
  ["Google service account key", "https://console.cloud.google.com/iam-admin/serviceaccounts"],
  ["Groq", "https://console.groq.com/keys"],
  ["Hugging Face user token", "https://huggingface.co/settings/tokens"],
  ["NuGet", "https://www.nuget.org/account/apikeys"],
  ["OpenAI API key", "https://platform.openai.com/api-keys"],
  ["OpenAI legacy user key", "https://platform.openai.com/api-keys"],
  ["OpenAI project key", "https://platform.openai.com/api-keys"],
  ["OpenAI service account key", "https://platform.openai.com/api-keys"],
  ["PyPI", "https://pypi.org/manage/account/"],
  ["RubyGems", "https://rubygems.org/profile/api_keys"],
  ["SendGrid", "https://app.sendgrid.com/settings/api_keys"],
  ["Slack app-level token", "https://api.slack.com/apps"],
  ["Slack bot token", "https://api.slack.com/apps"],
  ["Slack incoming webhook", "https://api.slack.com/apps"],
  ["Slack user token", "https://api.slack.com/apps"],
  ["Stripe live", "https://dashboard.stripe.com/apikeys"],
  ["Stripe webhook", "https://dashboard.stripe.com/webhooks"],
  ["Supabase personal token", "https://supabase.com/dashboard/account/tokens"],
  ["Telegram bot token", "https://t.me/BotFather"],
  ["Twilio", "https://console.twilio.com/"],
];

export function revokePage(patterns: readonly string[]): string | undefined {
  return REVOKE_PAGES.find(([start]) => patterns.some((name) => name.startsWith(start)))?.[1];
}
