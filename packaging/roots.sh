# shellcheck shell=bash
# Makes and enters Debian roots. The scripts that use it run as root, with mounts of their own.

# The host's own mirror and proxy serve the new root too.
bootstrap() {
    local suite=$1 folder=$2 mirror
    # shellcheck disable=SC2016 # The placeholder is apt's.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
    if [[ -z $mirror ]]; then
        echo 'apt knows no mirror of Debian. Run "apt-get update" on Debian 12 or 13.' >&2
        return 1
    fi
    echo "Making a root of Debian $suite" >&2
    debootstrap --variant=minbase "$suite" "$folder" "$mirror" >/dev/null
    apt-config dump Acquire::http Acquire::https >"$folder/etc/apt/apt.conf.d/99host"
}

mount_system() {
    local folder=$1
    mount --bind "$folder" "$folder"
    mount -t proc proc "$folder/proc"
    mount --rbind /dev "$folder/dev"
    mount --make-rslave "$folder/dev"
}

run_in() {
    chroot "$1" env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin LANG=C.UTF-8 HOME=/root \
        DEBIAN_FRONTEND=noninteractive "${@:2}"
}
