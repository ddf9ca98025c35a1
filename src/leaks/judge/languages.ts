// The words for a password, a secret, a token and a key in other languages. A new one is one more word here.
import { once } from "../once.ts";

/** In lower case. An underscore stands for any gap or none, and an accent may be left out. */
const WORDS = {
  password: `senha contraseña passwort passwoord kennwort wachtwoord mot_de_passe mdp hasło heslo jelszó salasana
    lösenord adgangskode passord parola parole şifre lozinka geslo mật_khẩu kata_sandi mima
    пароль парола κωδικός 密码 密碼 口令 パスワード 비밀번호 암호 รหัสผ่าน סיסמה المرور رمز_عبور पासवर्ड`,
  secret: "secreto secreta segredo segreto geheimnis sekret секрет 密钥 秘钥 金鑰 シークレット",
  token: "jeton токен 令牌 トークン 토큰",
  key: "clé schlüssel schluessel sleutel chiave klucz anahtar ключ",
} as const;

const withoutAccents = (text: string): string =>
  text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .replaceAll("ł", "l");

const expressions = once(() =>
  Object.entries(WORDS).map(([meaning, words]) => {
    // A short word also lies inside longer ones.
    const sources = withoutAccents(words)
      .split(/\s+/)
      .map((word) => (/^\w{0,4}$/.test(word) ? `(?<![a-z])${word}(?![a-z])` : word.replaceAll("_", "[ _-]?")));
    return { meaning, expression: new RegExp(sources.join("|"), "g") };
  }),
);

/** `name` with English for those words. It holds UTF-8 as Latin-1, as all text here does. */
export function translated(name: string): string {
  const spaced = name.replace(/([a-z])([A-Z])/g, "$1_$2");
  const text = /[^ -~]/.test(name) ? withoutAccents(Buffer.from(spaced, "latin1").toString()) : spaced;
  const lowerCase = text.toLowerCase();
  const english = expressions().reduce(
    (result, { meaning, expression }) => result.replace(expression, `_${meaning}_`),
    lowerCase,
  );
  return english === lowerCase ? name : english;
}

/** A part of each word for a password, with accents and without, as the search for clues takes it. */
export const PASSWORD_CLUES =
  "senha trase kennw twoord mdp haslo hasło heslo jelsz lasana senord ngskode parol sifre şifre lozink geslo khau khẩu sandi арол 密码 密碼 口令 パスワ 비밀번 암호";
