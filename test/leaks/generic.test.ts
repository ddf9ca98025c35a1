import { describe, expect, test } from "vitest";
import { alnum, base64, blocked, hex, scan, uuid } from "./support.ts";

const chosen = ["Walrus", "Gate", 47, "!"].join("");
const generated = alnum(28);

/** In each, § stands for the value. */
const PASSWORD_PLACES = [
  ["a.js", `const dbPassword = "§";`],
  ["a.js", "const c = { user: 'app', password: '§' };"],
  ["a.js", `const pass = process.env.DB_PASS || "§";`],
  ["a.js", `connect(process.env.DB_PASSWORD ?? '§')`],
  ["a.ts", "private readonly password: string = `§`;"],
  ["a.py", `PASSWORD = os.environ.get("PASSWORD", "§")`],
  ["a.py", `config["smtp_password"] = b'§'`],
  ["a.py", `requests.get(url, auth=("deploy", "§"))`],
  ["a.py", `server.login("ops@acme.io", "§")`],
  ["a.go", `passwd := []byte("§")`],
  ["a.go", `var adminPassword string = "§"`],
  ["a.rs", `let password: &str = "§";`],
  ["a.rs", `password: String::from("§"),`],
  ["a.rb", `:password => '§',`],
  ["a.php", `define('DB_PASSWORD', '§');`],
  ["a.php", `mysqli_connect($host, "shop", "§", "orders");`],
  ["A.java", `dataSource.setPassword("§");`],
  ["A.java", `props.put("mail.password", "§");`],
  ["A.java", `if (password == "§") {`],
  ["A.java", `String json = "{\\"password\\": \\"§\\"}";`],
  ["A.cs", `new NetworkCredential("svc", "§");`],
  ["A.cs", `var cs = "Server=db1;User Id=sa;Password=§;Encrypt=true";`],
  ["A.cs", `public string Password { get; set; } = "§";`],
  ["a.xml", "<password>\n  §\n</password>"],
  ["a.c", `#define WIFI_PASSWORD "§"`],
  ["a.c", `static char password[] = "§";`],
  ["a.R", `pwd <- "§"`],
  ["a.tf", `variable "db_password" {\n  type    = string\n  default = "§"\n}`],
  [".env", "DB_PASSWORD=§\r\n"],
  ["a.sh", "PGPASSWORD=§ psql -h db"],
  ["a.sh", "export DB_PASS=${DB_PASS:-§}"],
  ["a.sh", "mysql -u root -p§ shop"],
  ["a.sh", "curl -s \\\n  -u deploy:§ https://repo.acme.io"],
  ["a.sh", "sshpass -p '§' ssh host"],
  ["a.sh", "docker login -u ci -p § registry.acme.io"],
  ["a.sh", "tool --password § --verbose"],
  ["a.sh", "redis-cli -h cache -a § ping"],
  ["a.sh", "openssl pkcs12 -passin pass:§ -in a.p12"],
  ["a.ps1", `ConvertTo-SecureString "§" -AsPlainText -Force`],
  ["a.sql", "CREATE USER app IDENTIFIED BY '§';"],
  ["a.sql", "ALTER ROLE app WITH PASSWORD '§';"],
  ["Dockerfile", "ENV ADMIN_PASSWORD §"],
  ["a.yml", "db:\n  password: § # rotate me"],
  ["a.yml", "- name: DB_PASSWORD\n  value: §"],
  ["a.json", `{"name": "DB_PASSWORD", "value": "§"}`],
  ["a.properties", "spring.datasource.password=§"],
  ["a.ini", "[db]\npwd = §"],
  ["a.xml", "<password>§</password>"],
  ["a.config", `<add key="SmtpPassword" value="§" />`],
  ["a.plist", "<key>Password</key>\n  <string>§</string>"],
  ["a.js", `jwt.sign({ id }, "§")`],
  ["a.js", `createHmac("sha256", "§")`],
  ["wpa.conf", `psk="§"`],
  ["router.cfg", "username admin password 0 §"],
  ["router.cfg", "snmp-server community § RW"],
  ["redis.conf", "requirepass §"],
  [".netrc", "machine api.acme.io login ci password §"],
  [".pgpass", "db.acme.io:5432:shop:app:§"],
  ["notes", "postgres://app:§@db.acme.io:5432/shop"],
  ["notes", "redis://:§@10.0.3.7"],
  ["notes", "jdbc:mysql://db/shop?user=app&password=§&ssl=true"],
  ["notes", "jdbc:oracle:thin:app/§@db.acme.io:1521/shop"],
  ["a.go", `sql.Open("mysql", "app:§@tcp(db.acme.io:3306)/shop")`],
  ["a.bat", "net use Z: /user:ann §"],
  ["a.html", "{&quot;password&quot;:&quot;§&quot;}"],
  ["notes", "host=db user=app password=§ dbname=shop"],
  ["secret.yaml", "stringData:\n  smtp: §\nkind: Secret\n"],
];

const TOKEN_PLACES = [
  ["a.js", `const apiKey = "§";`],
  ["a.js", `headers: { Authorization: "Bearer §" }`],
  ["a.js", `// old token: §`],
  ["a.js", "fetch(`https://api.acme.io/v1?api_key=§&q=${q}`)"],
  ["a.py", `CLIENT_SECRET = (\n    "§"\n)`],
  ["a.py", `client = Client(access_token='§')`],
  ["a.go", `req.Header.Set("X-Api-Key", "§")`],
  ["a.py", `HMAC_KEY = bytes.fromhex("§")`],
  ["a.sh", "mvn -Dapi.token=§"],
  ["a.http", "Cookie: sessionid=§"],
  ["a.kt", `const val MAPS_KEY = "§"`],
  ["a.sh", `curl -H "X-Auth-Token: §" https://api.acme.io`],
  ["a.sh", `curl -H "Authorization: GenieKey §" https://api.acme.io`],
  ["a.sh", "curl https://api.acme.io/?key=§"],
  ["a.yml", "token: >-\n  §"],
  ["a.yml", "api_keys:\n  - §\n"],
  ["a.js", `apiKeys = ["§"]`],
  [".env", "WEATHER_API=§"],
  ["notes", "| API key | § |"],
  ["strings.xml", `<string name="api_key">§</string>`],
  [".npmrc", "//npm.acme.io/:_authToken=§"],
  [".env.test", "API_KEY_BILLING=§"],
  ["README.md", "API key: §"],
  ["notes", "https://§@github.com/acme/shop.git"],
  ["config/master.key", "§\n"],
  ["src/main/java/com/example/demo/App.java", `String secret = "§";`],
];

describe("blocks", () => {
  test.each(PASSWORD_PLACES)("a password in %s: %j", (path, text) => {
    for (const value of [chosen, generated]) expect(blocked(text.replace("§", value), path)).toEqual([value]);
  });

  test.each(TOKEN_PLACES)("a token in %s: %j", (path, text) => {
    for (const value of [generated, hex(32), uuid()]) expect(blocked(text.replace("§", value), path)).toEqual([value]);
  });

  test("a signing key full of punctuation", () => {
    const key = `${alnum(9)}(#${alnum(9)}^&*${alnum(9)}=)$-${alnum(9)}!`.toLowerCase();
    expect(blocked(`SECRET_KEY = '${key}'`, "settings.py")).toEqual([key]);
  });

  test("a wallet's recovery phrase, but not the one that tools ship", () => {
    const phrase = "ocean brick velvet lunar ticket mango spider rally cotton wedding glance urban";
    expect(blocked(`MNEMONIC="${phrase}"\nmnemonic: ${"test ".repeat(11)}junk\n`)).toEqual([phrase]);
  });

  test("a plain word as the password of a real host", () => {
    expect(blocked(["mysql://shop", "swordfish@db.acme.io"].join(":"))).toEqual(["swordfish"]);
  });

  test.each(["Authorization: Basic §", `{"auths": {"ghcr.io": {"auth": "§"}}}`, "kind: Secret\ndata:\n  smtp: §\n"])(
    "base64 credentials in %j",
    (text) => {
      const value = base64(`deploy:${chosen}`);
      expect(blocked(text.replace("§", value))).toEqual([value]);
    },
  );
});

describe("lets pass", () => {
  test.each([
    ...[
      "${DB_PASSWORD}",
      "$DB_PASSWORD_2",
      "$TMP/db-1.asc",
      "{{ vault_db_1 }}",
      "%DB_PASSWORD%",
      "#{pw1}",
      "<db-pass-1>",
      "$(cat /run/s1)",
      "%(pw1)s",
    ],
    ...["changeme1!", "your_password_1", "P@ssw0rd", "admin123", "********", "xxxxxxxx1", "hunter2"],
    ...[
      "Must hold 8 characters!",
      "Contraseña",
      "user_password",
      "/run/secrets/db1",
      "^[a-z0-9]{8,}$",
      "1.24.0",
      "DHE-PSK-AES256-GCM-SHA384",
    ],
    ...[`$2b$12$${alnum(53)}`, `ENC[AES256_GCM,data:${alnum(20)}]`, base64("password123")],
  ])("the value %s", (value) => {
    expect(blocked(`password = "${value}"`, "settings.py")).toEqual([]);
  });

  test.each([
    ...["public_key", "keyId", "token_hash", "author", "keyboard", "credentialsId", "nextPageToken", "cacheKey"],
    ...["api_version", "commit", "integrity", "NEXT_PUBLIC_API_KEY", "secretName", "csrf_token", "client_id"],
  ])("a random value named %s", (name) => {
    expect(blocked(`${name} = "${generated}"`, "app.js")).toEqual([]);
  });

  test.each([
    "password = form2.password1",
    "const token = base64UrlEncodeSha256(input);",
    "apiKey = base64EncodedKeyV2;",
    "apiKey = config.oauth2ClientKey",
    "arn:aws:secretsmanager:eu-west-1:4711:secret:db-a1B2c3",
    "DB_USER: wordpress\nDB_PASSWORD: wordpress",
    "secret = pbkdf2.Key(password1, salt)",
    `log("password: " + user1.pw + "!")`,
    "a={password:!0,range:!0},withCredentials:!1,x=2",
    "input[type=password]:focus,input[type=url]{top:1px}",
    `fields = ["password", "address2!"]`,
    "github.com/acme/go-http-auth v0.4.1-0.20200324110947-a37a7636d23e",
    "postgres://shop1:shop1@db.acme.io/shop",
    "amqp://guest:swordfish@localhost:5672",
    "https://acme.io:8443/users/ann@acme.io",
    "docker run -p 8080:8080 -u 1000:1000 app",
    `kind: SealedSecret\nspec:\n  encryptedData:\n    password: AgB${alnum(400)}`,
  ])("code: %j", (text) => {
    for (const path of ["app.js", "notes"]) expect(blocked(text, path)).toEqual([]);
  });
});

describe("is in doubt", () => {
  test.each([
    ["test/login.js", `apiKey = "${generated}"`],
    ["LoginTest.java", `password = "${chosen}"`],
    ["docs/api.md", `token: ${generated}`],
    ["README.md", `password: ${chosen}`],
    ["app.js", ` * connect({ password: "${chosen}" })`],
    ["app.py", `def f():\n    """Call it with\n\n    password="${chosen}"\n    """`],
    ["app.py", `password = "walrus"`],
  ])("in %s about %j", (path, text) => {
    expect(scan(text, path).map(({ severity }) => severity)).toEqual(["info"]);
  });
});
