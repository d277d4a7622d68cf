#!/bin/sh
# Adds Board Games, with its icon, to this user's applications menu. Run it again if the folder moves.
set -eu
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
menu="${XDG_DATA_HOME:-$HOME/.local/share}/applications"
folder=$(printf '%s' "$here" | sed 's/\\/\\\\/g')
mkdir -p "$menu"
{
    grep -v -e '^Exec=' -e '^Icon=' -e '^#' "$here/boardgames.desktop"
    # Naming the folder in Path spares it the quoting rules of Exec, which launchers read differently.
    printf 'Path=%s\nExec=env ./boardgames %%f\nIcon=%s/icon.png\n' "$folder" "$folder"
} >"$menu/boardgames.desktop"
echo "Added. To take it out of the menu, delete $menu/boardgames.desktop"
