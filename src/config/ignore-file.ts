// Which files a review or an audit leaves out. The hooks leave out nothing.
import ignore from "ignore";
import { foldersAbove } from "../git/path-filter.ts";
import { type ProjectFiles, readProjectText } from "./project-files.ts";

export const IGNORE_FILE = ".commitbriefignore";

/** gitignore lines, by the reason that is reported for them. */
const BUILT_IN: Readonly<Record<string, string>> = {
  "lock file": `package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml bun.lock bun.lockb deno.lock Cargo.lock
    go.sum go.work.sum composer.lock Gemfile.lock poetry.lock Pipfile.lock pdm.lock uv.lock pixi.lock Podfile.lock
    Package.resolved pubspec.lock mix.lock flake.lock packages.lock.json gradle.lockfile .terraform.lock.hcl`,
  vendored: `node_modules/ vendor/ bower_components/ third_party/ Pods/ .venv/
    **/.yarn/cache/ **/.yarn/releases/`,
  generated: `dist/ __generated__/ __pycache__/ *.min.js *.min.css *.js.map *.css.map *.pb.go *.pb.cc
    *.pb.h *_pb2.py *_pb2_grpc.py *.generated.* *.g.dart *.Designer.cs zz_generated*.go .pnp.cjs`,
  binary: `*.png *.jpg *.jpeg *.gif *.webp *.avif *.ico *.bmp *.tif *.tiff *.psd *.pdf *.woff *.woff2 *.ttf *.otf *.eot
    *.mp3 *.mp4 *.mov *.wav *.ogg *.webm *.class *.exe *.dll *.so *.dylib
    *.o *.a *.wasm *.pyc`,
};

/** A review leaves these out as binary. An audit opens them. */
const ARCHIVES = "*.zip *.gz *.tgz *.bz2 *.xz *.zst *.7z *.jar";

/** Why a path from the root is left out, in a few words, or undefined when it is not. */
export type IgnoreRules = (file: string) => string | undefined;

/** The built-in ignores, then the repository's own file, where `!` restores what they leave out. */
export function loadIgnoreRules(project: ProjectFiles, { keepArchives = false } = {}): IgnoreRules {
  const rules = ignore({ ignorecase: false, allowRelativePaths: true });
  const own = ignore({ ignorecase: false, allowRelativePaths: true });
  for (const [mark, patterns] of Object.entries(BUILT_IN)) {
    rules.add(patterns.split(/\s+/).map((pattern) => ({ pattern, mark })));
  }
  if (!keepArchives) rules.add(ARCHIVES.split(" ").map((pattern) => ({ pattern, mark: "binary" })));
  own.add((readProjectText(project, IGNORE_FILE) ?? "").split(/\r\n?|\n/));

  return (file) => {
    const verdict = own.test(file);
    if (verdict.ignored) return IGNORE_FILE;
    const builtIn = rules.test(file);
    if (!builtIn.ignored) return undefined;
    // Unlike in git, `!vendor/ours/` restores all that is inside, although `vendor` is left out.
    const isRestored = verdict.unignored || foldersAbove(file).some((folder) => own.test(folder).unignored);
    return isRestored ? undefined : builtIn.rule?.mark;
  };
}
