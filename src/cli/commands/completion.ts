import { Argument, Command } from "commander";
import { Exit } from "../../support/exit.ts";
import { bashScript } from "../completion/bash.ts";
import { fishScript } from "../completion/fish.ts";
import { outlineProgram } from "../completion/outline.ts";
import { zshScript } from "../completion/zsh.ts";
import { type DefineCommand, examples, print } from "../invocation.ts";

const SCRIPTS = { bash: bashScript, zsh: zshScript, fish: fishScript };

export const define: DefineCommand = (invocation) =>
  new Command("completion")
    .description("print the script that gives a shell Tab completion")
    .addArgument(new Argument("<shell>", "the shell that will read it").choices(Object.keys(SCRIPTS)))
    .addHelpText(
      "after",
      examples({
        "completion bash > ~/.commitbrief.bash": "Then add `source ~/.commitbrief.bash` to ~/.bashrc",
        "completion zsh > ~/.commitbrief.zsh": "Then add `source ~/.commitbrief.zsh` to ~/.zshrc, after compinit",
        "completion fish > ~/.config/fish/completions/commitbrief.fish": "fish finds it there by itself",
      }),
    )
    .action(
      invocation.action(async (shell: keyof typeof SCRIPTS, _flags: object, { parent }: Command) => {
        // For this command, runProgram has loaded all the others.
        print(SCRIPTS[shell](parent ? outlineProgram(parent) : []));
        return Exit.pass;
      }),
    );
