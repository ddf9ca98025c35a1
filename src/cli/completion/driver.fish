# The command that has been typed so far, such as "commitbrief config set", then a line for each of its arguments.
function __commitbrief_typed
    set -l command commitbrief
    set -l operands
    set -l previous ""
    for word in (commandline -opc)[2..-1]
        if not contains -- $previous $__commitbrief_flags_with_value; and not string match -q -- '-*' $word
            contains -- "$command $word" $__commitbrief_commands; and set command "$command $word"; or set -a operands $word
        end
        set previous $word
    end
    string join \n -- $command $operands
end

function __commitbrief_in
    test (__commitbrief_typed)[1] = $argv[1]
end

function __commitbrief_right_after
    set -l typed (__commitbrief_typed)
    test (count $typed) = 1; and test $typed = $argv[1]
end

function __commitbrief_revisions
    set -l start (commandline -ct | string replace -r -- '^--[^=]*=' '' | string match -r -- '.*\.\.')
    printf '%s\n' "$start"HEAD "$start"(git for-each-ref --format='%(refname:short)' 2>/dev/null)
end

complete -c commitbrief -e
complete -c commitbrief -f
