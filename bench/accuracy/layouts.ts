// The files that people write credentials into.
import { createPublicKey } from "node:crypto";
import type { Values } from "./values.ts";

export type File = readonly [path: string, text: string];

const snake = (name: string): string => name.replaceAll(" ", "_");
const shout = (name: string): string => snake(name).toUpperCase();
const kebab = (name: string): string => name.replaceAll(" ", "-");
const camel = (name: string): string => name.replace(/ (.)/g, (_, letter) => letter.toUpperCase());
const pascal = (name: string): string => camel(` ${name}`);

/** Each gives `value` the name `name`. */
export const NAMED: readonly ((name: string, value: string) => File)[] = [
  (n, s) => [".env", `NODE_ENV=production\n${shout(n)}=${s}\nPORT=3000\n`],
  (n, s) => ["snippet.txt", `${snake(n)} = "${s}"`],
  (n, s) => ["snippet.txt", `${shout(n)}: ${s}`],
  (n, s) => ["deploy.sh", `#!/bin/sh\nset -e\nexport ${shout(n)}='${s}'\n./release\n`],
  (n, s) => ["run.ps1", `$env:${shout(n)} = '${s}'\r\n.\\build.ps1\r\n`],
  (n, s) => ["Dockerfile", `FROM node:22\nENV ${shout(n)}="${s}"\nCMD ["node", "."]\n`],
  (n, s) => ["compose.yaml", `services:\n  api:\n    environment:\n      - ${shout(n)}=${s}\n`],
  (n, s) => ["k8s/api.yaml", `env:\n  - name: ${shout(n)}\n    value: "${s}"\n`],
  (n, s) => ["values.yaml", `replicas: 2\n${camel(n)}: '${s}'\n`],
  (n, s) => ["appsettings.json", `{\n  "Logging": "Warning",\n  "${pascal(n)}": "${s}"\n}\n`],
  (n, s) => ["config.toml", `[service]\n${snake(n)} = "${s}"\nretries = 3\n`],
  (n, s) => ["app.ini", `[main]\n${snake(n)} = ${s}\n`],
  (n, s) => ["application.properties", `server.port=8080\napp.${kebab(n)}=${s}\n`],
  (n, s) => ["settings.xml", `<server>\n  <id>main</id>\n  <${camel(n)}>${s}</${camel(n)}>\n</server>\n`],
  (n, s) => ["Web.config", `<appSettings>\n  <add key="${pascal(n)}" value="${s}" />\n</appSettings>\n`],
  (n, s) => ["main.tf", `provider "cloud" {\n  region = "eu"\n  ${snake(n)} = "${s}"\n}\n`],
  (n, s) => ["client.js", `const client = new Client({ ${camel(n)}: '${s}', retries: 2 });\n`],
  (n, s) => ["config.ts", `export const ${camel(n)} = process.env.${shout(n)} ?? "${s}";\n`],
  (n, s) => ["settings.py", `import os\n\n${shout(n)} = os.getenv("${shout(n)}", "${s}")\n`],
  (n, s) => ["job.py", `def main():\n    api = connect(${snake(n)}="${s}")\n`],
  (n, s) => ["explore.ipynb", JSON.stringify({ cells: [{ source: [`${snake(n)} = "${s}"\n`] }] }, null, 1)],
  (n, s) => ["main.go", `package main\n\nvar cfg = Config{\n\t${pascal(n)}: "${s}",\n}\n`],
  (n, s) => ["Client.java", `class Client {\n  private static final String ${shout(n)} = "${s}";\n}\n`],
  (n, s) => ["Setup.kt", `val client = Builder()\n    .set${pascal(n)}("${s}")\n    .build()\n`],
  (n, s) => ["Options.cs", `public string ${pascal(n)} { get; set; } = "${s}";\n`],
  (n, s) => ["config.php", `<?php\nreturn [\n    '${snake(n)}' => '${s}',\n];\n`],
  (n, s) => ["init.rb", `Service.configure do |config|\n  config.${snake(n)} = '${s}'\nend\n`],
  (n, s) => ["main.rs", `const ${shout(n)}: &str = "${s}";\n`],
  (n, s) => ["Keys.swift", `enum Keys {\n  static let ${camel(n)} = "${s}"\n}\n`],
  (n, s) => ["board.h", `#pragma once\n#define ${shout(n)} "${s}"\n`],
];

/** Each uses a token without naming it. */
export const UNNAMED: readonly ((token: string) => File)[] = [
  (s) => ["snippet.txt", s],
  (s) => ["bot.py", `client = Client("${s}")\n`],
  (s) => ["README.md", `Try it:\n\n    curl -H "Authorization: Bearer ${s}" https://api.acme.io/me\n`],
  (s) => ["debug.log", `2026-03-04T10:11:12Z INFO retrying with ${s} (attempt 2)\n`],
  (s) => ["accounts.csv", `owner,value,created\nops,${s},2026-01-09\n`],
  (s) => ["bundle.min.js", `!function(){var e="${s}",t=0;n.init(e,t)}();`],
  (s) => ["test/api.test.js", `it("lists", () => api("${s}").list());\n`],
  (s) => ["k8s/secret.yaml", `apiVersion: v1\nkind: Secret\ndata:\n  value: ${btoa(s)}\n`],
];

/** Each passes a password by its position. */
export const POSITIONAL: readonly ((password: string, v: Values) => File)[] = [
  (p, v) => [
    ".env",
    `DATABASE_URL=${v.one("postgres", "mysql", "mongodb+srv")}://app:${encodeURIComponent(p)}@db.${v.word()}.io/main\n`,
  ],
  (p) => ["cache.py", `redis = Redis.from_url("rediss://:${encodeURIComponent(p)}@10.4.0.12:6380/0")\n`],
  (p) => ["appsettings.json", `{ "Default": "Server=sql01;Database=shop;User Id=app;Password=${p};" }\n`],
  (p) => ["Db.java", `Connection c = DriverManager.getConnection(url, "app", "${p}");\n`],
  (p) => ["backup.sh", `mysqldump -h db1 -u backup -p'${p}' shop > shop.sql\n`],
  (p) => ["publish.sh", `curl --fail -u "ci:${p}" -T app.jar https://repo.acme.io/releases/\n`],
  (p) => ["users.sql", `CREATE USER report WITH PASSWORD '${p}';\n`],
  (p) => [".netrc", `machine ftp.acme.io\n  login upload\n  password ${p}\n`],
  (p) => ["api.http", `GET https://api.acme.io/orders\nAuthorization: Basic ${btoa(`svc:${p}`)}\n`],
];

const pem = (v: Values): string => v.privateKey().export({ type: "pkcs8", format: "pem" }).toString();

export const KEY_FILES: readonly ((v: Values) => File)[] = [
  (v) => ["deploy/signing.pem", pem(v)],
  (v) => ["account.json", JSON.stringify({ type: "service_account", private_key: pem(v) }, null, 2)],
  (v) => ["values.yaml", `tls:\n  key: |\n${pem(v).replace(/^(?=.)/gm, "    ")}`],
  (v) => ["sign.js", `const signer = load(\`${pem(v)}\`);\n`],
  (v) => ["kubeconfig", `users:\n- user:\n    client-key-data: ${btoa(pem(v))}\n`],
  (v) => ["jwks.json", JSON.stringify({ keys: [v.privateKey().export({ format: "jwk" })] })],
];

/** Everyday text that holds something random, or the word "password". */
export const LOOK_ALIKES: readonly ((v: Values) => File)[] = [
  (v) => ["deps.json", `"js-tokens": {\n  "version": "4.0.0",\n  "integrity": "sha512-${v.sha()}"\n}\n`],
  (v) => ["sums.txt", `github.com/acme/oauth-token v1.2.0 h1:${v.base64(32)}\n`],
  (v) => ["ci.yml", `- uses: aws-actions/configure-aws-credentials@${v.hex(40)}\n`],
  (v) => ["icon.css", `.key { background: url(data:image/png;base64,iVBORw0KGgo${v.base64(600)}) }\n`],
  (v) => ["authorized_keys", `ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI${v.base64(32).slice(0, 43)} ops@laptop\n`],
  (v) => ["verify.pem", createPublicKey(v.privateKey()).export({ type: "spki", format: "pem" }).toString()],
  (v) => [
    "firebase.js",
    `initializeApp({\n  apiKey: "AIzaSy${v.url64(33)}",\n  authDomain: "shop.firebaseapp.com",\n});\n`,
  ],
  (v) => ["auth.py", `password = ${v.one("request.form['password1']", "hash_v2(raw, salt)", "args.db_pass2")}\n`],
  (v) => ["snippet.txt", `apiKey = ${v.one("config.oauth2ClientKey", "getS3AccessKey()", "base64EncodedKeyV2")};`],
  (v) => ["de.properties", `login.password=Passwort\nlogin.password.hint=Mindestens ${v.digits(1)} Zeichen\n`],
  (v) => [
    "README.md",
    `Set DATABASE_URL to ${v.one("postgres", "mysql")}://user:${v.one("password", "<pw>", "${PW}")}@localhost/app\n`,
  ],
  (v) => ["parse.go", `if strings.HasPrefix(text, "-----BEGIN ${v.one("RSA", "EC")} PRIVATE KEY-----") {\n`],
  (v) => ["test/login.test.js", `await login({ user: "ann", password: "${v.title()}${v.digits(3)}!" });\n`],
  (v) => ["Dockerfile", `RUN gpg --recv-keys ${v.hex(40).toUpperCase()}\nENV GPG_KEY ${v.hex(40).toUpperCase()}\n`],
  (v) => ["App.csproj", `<Reference Include="Acme, Culture=neutral, PublicKeyToken=${v.hex(16)}" />\n`],
];
