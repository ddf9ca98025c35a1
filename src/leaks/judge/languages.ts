// The words for a password, a secret, a token and a key in other languages.
import { once } from "../once.ts";

/** In lower case, without accents, and with an underscore for a gap. */
const WORDS = {
  password: `senha contrasena contrasenia contrasenya passwort passwoord kennwort wachtwoord de_passe depasse mdp haslo
    heslo jelszo salasana losenord adgangskode passord parola parole parool sifre lozinka geslo khau matkhau sandi mima
    пароль парола κωδικος 密码 密碼 口令 パスワード 비밀번호 암호 รหัสผ่าน סיסמה المرور رمز_عبور पासवर्ड`,
  secret: "secreto secreta segredo segreto geheimnis sekret секрет 密钥 秘钥 金鑰 シークレット",
  token: "jeton токен 令牌 トークン 토큰",
  key: "cle schlussel schluessel sleutel chiave klucz anahtar ключ",
} as const;

/** Parts of the words for a password. One that a person chose is found only from these; a random one needs no clue. */
export const PASSWORD_CLUES =
  "senha trase kennw twoord mdp haslo hasło heslo jelsz lasana senord ngskode parol sifre şifre lozink geslo khau khẩu sandi арол 密码 密碼 口令 パスワ 비밀번 암호";

const dictionary = once(() =>
  Object.entries(WORDS).flatMap(([meaning, words]) => words.split(/\s+/).map((word) => ({ word, meaning }))),
);

/** `name` with English for one of those words. It holds UTF-8 as Latin-1, as all text here does. */
export function translated(name: string): string {
  const spaced = name.replace(/(?<=[a-z])(?=[A-Z])|[ -]/g, "_");
  const text = /[^ -~]/.test(name) ? withoutAccents(Buffer.from(spaced, "latin1").toString()) : spaced.toLowerCase();
  const entry = dictionary().find(({ word }) => text.includes(word) && standsAlone(word, text));
  return entry === undefined ? name : text.replace(entry.word, `_${entry.meaning}_`);
}

function withoutAccents(text: string): string {
  const letters = text.toLowerCase().replaceAll("ł", "l").normalize("NFD");
  return letters.replace(/[\u0300-\u036f]/g, "").normalize("NFC");
}

/** A long word may end a compound, as in datenbankpasswort. None counts at the start of another, as in secretary. */
function standsAlone(word: string, text: string): boolean {
  const [head = "", tail = ""] = text.split(word);
  return !/^(?!db|bd)[a-z]/.test(tail) && !(/^[a-z]{0,4}$/.test(word) && /[a-z]$/.test(head));
}
