# Bash completion for kmsfire. Options and names come from the program, so they cannot go stale.

_kmsfire_list() {
    "$1" --config /dev/null --list "${@:3}" 2>/dev/null | cut -f "$2"
}

_kmsfire_scene() {
    local i
    for ((i = ${#COMP_WORDS[@]} - 2; i > 0; i--)); do
        if [[ ${COMP_WORDS[i]} == -s || ${COMP_WORDS[i]} == --scene ]]; then
            [[ ${COMP_WORDS[i + 1]} == = ]] && ((i++))
            echo "${COMP_WORDS[i + 1]}"
            return
        fi
    done
    echo hearth
}

_kmsfire() {
    local program=$1 word=${2#=} option=$3 words
    [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}

    case $option in
    -s | --scene) words=$(_kmsfire_list "$program" 1 scenes) ;;
    -p | --palette) words=$(_kmsfire_list "$program" 1 palettes) ;;
    --connector) words=$(_kmsfire_list "$program" 2 displays) ;;
    --audio-device) words=$(_kmsfire_list "$program" 1 audio) ;;
    --mode) words="current preferred" ;;
    --set)
        words=$(_kmsfire_list "$program" 1 params --scene "$(_kmsfire_scene)" | sed 's/$/=/')
        compopt -o nospace 2>/dev/null
        ;;
    -c | --config | --device | --font | --logo | --record) return ;;
    -o | --*)
        [[ $option == -o ]] && option=--output
        words=$("$program" --help | grep -oP -- "^ +(-., )?\Q$option\E \K[a-z0-9|]+(?= |$)" | tr '|' ' ')
        ;;
    esac
    [[ $words ]] || words=$("$program" --help | grep -oE -- '--[a-z][a-z-]*' | sort -u)
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _kmsfire kmsfire
