# shellcheck shell=bash
# What the recipes beside this file share. They source it, and differ only in how shards are started.

soundcheck=${SOUNDCHECK:-soundcheck}

refuse() {
    echo "$(basename "$0"): $1" >&2
    exit 2
}

# Sets folder, shards, command and merge_options from a recipe's arguments.
read_arguments() {
    if (($# < 3)) || [[ ! $2 =~ ^[1-9][0-9]*$ ]]; then
        refuse "write it as FOLDER SHARDS COMMAND [OPTIONS] [-- OPTIONS FOR MERGE]"
    fi
    type -P "$soundcheck" >/dev/null ||
        refuse "$soundcheck was not found. Put it on the PATH, or name it in SOUNDCHECK."
    mkdir -p -- "$1"
    folder=$(realpath -- "$1")
    shards=$2
    shift 2
    command=()
    while (($# > 0)) && [[ $1 != -- ]]; do
        command+=("$1")
        shift
    done
    merge_options=("${@:2}")
    # A search chooses each round of runs by the last, so its shards are started again for each.
    shard_options=()
    if [[ ${command[0]:-} =~ ^(tune|even)$ || " ${command[*]} " =~ \ --precision[\ =] ]]; then
        shard_options=(--after "$folder/rounds.resume")
        merge_options+=(--one-round --resume "$folder/rounds.resume")
    fi
}

# A script that plays the shard numbered by its argument, or by Slurm. Since the command is inside
# it, no scheduler ever has to quote the command.
shard_script() {
    cat <<SCRIPT
#!/usr/bin/env bash
set -euo pipefail
shard=\${1:-\$SLURM_ARRAY_TASK_ID}
file=${folder@Q}/\$shard
cd ${PWD@Q}
"\${SOUNDCHECK:-soundcheck}" ${command[*]@Q} ${shard_options[*]@Q} \\
    --jobs "\${SLURM_CPUS_PER_TASK:-1}" --shard "\$shard/$shards" \\
    --resume "\$file.resume" --out "\$file.part"
rm -f "\$file.resume"
SCRIPT
}

# Refuses what an earlier try left, unless it is of this command and of its files as they are now.
# One part speaks for them all, since merge refuses parts that disagree.
check_earlier_work() {
    local parts=("$folder"/*.part) file
    if [[ -e ${parts[0]} ]] && ! shard_script | cmp -s - "$folder/shard"; then
        refuse "$folder holds the parts of another command. Repeat that one, or name a new folder."
    fi
    for file in "${parts[0]}" "$folder"/*.resume; do
        if [[ -e $file ]] && ! "$soundcheck" "${command[@]}" --same-as "$file"; then
            refuse "the runs in $folder cannot be used. Undo the change, or name a new folder."
        fi
    done
}

write_shard_script() {
    # Replaced in one step, because shards from an earlier try may still be reading it.
    shard_script >"$folder/shard.new"
    chmod +x "$folder/shard.new"
    mv "$folder/shard.new" "$folder/shard"
}

# One number a line. A part appears only once it is whole, so any that exists is done.
unfinished_shards() {
    local shard
    for ((shard = 1; shard <= shards; ++shard)); do
        if [[ ! -e $folder/$shard.part ]]; then
            echo "$shard"
        fi
    done
}

refuse_unfinished() {
    local unfinished
    unfinished=$(unfinished_shards | paste -sd,)
    if [[ -n $unfinished ]]; then
        echo "These shards did not finish: $unfinished. Repeat the command to run only those." >&2
        exit 75
    fi
}

# Calls the recipe's own play_shards and then merges, for as many rounds as the command needs.
play_and_merge() {
    local status
    while true; do
        play_shards
        refuse_unfinished
        status=0
        "$soundcheck" merge "$folder"/*.part "${merge_options[@]}" || status=$?
        if ((status != 75)); then
            exit "$status"
        fi
        rm -- "$folder"/*.part
    done
}
