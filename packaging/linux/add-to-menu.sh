#!/bin/sh
# Adds Board Games, with its icon, to this user's applications menu. Run it again if the folder moves.
set -eu
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
menu="${XDG_DATA_HOME:-$HOME/.local/share}/applications"
# A desktop entry escapes twice: once for the quoted argument, and once for the file's own strings.
argument=$(printf '%s' "$here" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
folder=$(printf '%s' "$here" | sed 's/\\/\\\\/g')
mkdir -p "$menu"
{
    grep -v -e '^Exec=' -e '^Icon=' -e '^#' "$here/boardgames.desktop"
    printf 'Exec="%s/boardgames" %%f\nIcon=%s/icon.png\n' "$argument" "$folder"
} >"$menu/boardgames.desktop"
echo "Added. To take it out of the menu, delete $menu/boardgames.desktop"
