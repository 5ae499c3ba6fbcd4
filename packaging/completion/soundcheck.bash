# shellcheck shell=bash
# Completion for bash. The program knows the words, so that they cannot fall out of date.

_soundcheck() {
    local cur words cword answer
    # Bash would split ID=VALUE and FROM:TO into words of their own.
    _get_comp_words_by_ref -n =: cur words cword
    mapfile -t answer < <("${words[0]/#\~/$HOME}" --complete "${words[@]:1:cword-1}" "$cur" 2>/dev/null)

    # Bash replaces only what follows the last of those signs.
    local kept=${cur%"${cur##*[=:]}"}
    COMPREPLY=("${answer[@]:1}")
    COMPREPLY=("${COMPREPLY[@]#"$kept"}")
    if [[ ${COMPREPLY[0]:-} == *= ]]; then
        compopt -o nospace
    fi
    if [[ ${answer[0]:-} == files ]]; then
        _filedir
    fi
}

complete -F _soundcheck soundcheck
