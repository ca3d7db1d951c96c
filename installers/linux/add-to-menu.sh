#!/bin/sh
# Adds this folder's Inglenook to your applications menu. With --remove, takes it out again.
set -eu
here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/inglenook.desktop
icon=$data/icons/hicolor/scalable/apps/inglenook.svg

if [ "${1:-}" = --remove ]; then
    rm -f "$entry" "$icon"
    echo "Inglenook is no longer in your menu."
    exit
fi

mkdir -p "$(dirname "$entry")" "$(dirname "$icon")"
cp "$here/inglenook.svg" "$icon"
# A launcher's command is unescaped twice, and gives % a meaning.
program=$(printf '%s' "$here/inglenook-window" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
{
    grep -v '^Exec=' "$here/_internal/inglenook.desktop"
    printf 'Exec="%s"\n' "$program"
} >"$entry"
echo "Inglenook is in your menu. If you move this folder, run this again."
