; The installer, for one user and with no administrator. packaging/archive.py defines VERSION, FILES, ART,
; WORDS, KILOBYTES and OUTPUT. The player's games are in %LOCALAPPDATA%\boardgames, which nothing here touches.

; Debian builds 64-bit installers, which need no 32-bit Wine. NSIS for Windows builds only 32-bit ones.
!if /FileExists "${NSISDIR}/Stubs/lzma-amd64-unicode"
    Target amd64-unicode
!else
    Target x86-unicode
!endif

!include LogicLib.nsh
!include MUI2.nsh
!include WordFunc.nsh

!define TITLE "Board Games"
!define APP "$INSTDIR\boardgames.exe"
!define UNINSTALLER "$INSTDIR\uninstall-boardgames.exe"
!define SHORTCUT "$SMPROGRAMS\${TITLE}.lnk"
!define CLASSES "Software\Classes"
!define RECORD_TYPE "BoardGames.Record"
!define APPS_ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\BoardGames"

Name "${TITLE}"
OutFile "${OUTPUT}"
RequestExecutionLevel user
InstallDir "$LOCALAPPDATA\Programs\${TITLE}"
InstallDirRegKey HKCU "${APPS_ENTRY}" InstallLocation
SetCompressor lzma
ManifestDPIAware true
BrandingText "${TITLE} ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${TITLE}"
VIAddVersionKey FileDescription "${TITLE} Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""

!define MUI_ICON "${ART}\icon.ico"
!define MUI_UNICON "${ART}\icon.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${ART}\side.bmp"
!define MUI_WELCOMEFINISHPAGE_BITMAP_STRETCH AspectFitHeight
!define MUI_WELCOMEPAGE_TITLE "$(WelcomeTitle)"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_TITLE "$(FinishTitle)"
!define MUI_FINISHPAGE_TEXT "$(Finish)"
!define MUI_FINISHPAGE_RUN "${APP}"
!define MUI_FINISHPAGE_RUN_TEXT "$(Play)"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Remove)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!include /CHARSET=UTF8 "${WORDS}" ; the languages, and each $(Name): see packaging/installer_words.py

; A running program cannot be opened for writing. Asking first means that it is never left half replaced.
!macro RequireClosed program
    ${DoWhile} ${FileExists} "${program}"
        ClearErrors
        FileOpen $0 "${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "$(Running)" /SD IDCANCEL IDCANCEL`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

; Only what an installer put there: a person may keep other files in the same folder.
!macro RemoveApp
    !insertmacro RequireClosed "${APP}"
    !insertmacro RequireClosed "$INSTDIR\boardgames.com"
    ${If} ${FileExists} "${UNINSTALLER}"
        RMDir /r "$INSTDIR\_internal"
        Delete "${APP}"
        Delete "$INSTDIR\boardgames.com"
        Delete "$INSTDIR\boardgames.pkg"
        Delete "$INSTDIR\THIRD-PARTY-NOTICES.txt"
        Delete "${UNINSTALLER}"
    ${EndIf}
!macroend

; Takes the app's folder out of the user's PATH, and puts `entry` at its end.
; NSIS would cut a long PATH short, so one that leaves no room for the folder is left alone.
!macro EditPath entry
    StrLen $0 ";;$INSTDIR;"
    IntOp $0 ${NSIS_MAX_STRLEN} - $0
    IntOp $0 $0 * 2
    ; HKEY_CURRENT_USER; any type, unexpanded. The result is 0 if it fits, and 2 if there is no PATH yet.
    System::Call 'advapi32::RegGetValueW(p -2147483647, w "Environment", w "Path", i 0x1000FFFF, \
        p 0, w "" r1, *i r0) i .r2'
    ${If} $2 == 0
    ${OrIf} $2 == 2
        ${WordReplace} ";$1;" ";$INSTDIR;" ";" "+" $1
        StrCpy $1 $1 -1 1
        !if "${entry}" != ""
            ${IfThen} $1 != "" ${|} StrCpy $1 "$1;" ${|}
            StrCpy $1 "$1${entry}"
        !endif
        ${If} $1 == ""
            DeleteRegValue HKCU Environment Path
        ${Else}
            WriteRegExpandStr HKCU Environment Path $1
        ${EndIf}
        SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
    ${Else}
        DetailPrint "$(LongPath)"
    ${EndIf}
!macroend

!macro AnnounceFileTypes
    System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)' ; SHCNE_ASSOCCHANGED
!macroend

Section
    !insertmacro RemoveApp ; a module left over from an older version could hide a new one
    SetOutPath $INSTDIR
    WriteUninstaller "${UNINSTALLER}"
    File /r "${FILES}"
    SetOutPath $DOCUMENTS ; where the shortcut starts
    CreateShortcut "${SHORTCUT}" "${APP}" "" "${APP}" 0 SW_SHOWNORMAL "" "$(Summary)"

    WriteRegStr HKCU "${CLASSES}\${RECORD_TYPE}" "" "${TITLE} record"
    WriteRegStr HKCU "${CLASSES}\${RECORD_TYPE}\DefaultIcon" "" '"${APP}",0'
    WriteRegStr HKCU "${CLASSES}\${RECORD_TYPE}\shell\open\command" "" '"${APP}" "%1"'
    WriteRegStr HKCU "${CLASSES}\.game\OpenWithProgids" "${RECORD_TYPE}" ""
    ReadRegStr $0 HKCR ".game" ""
    ReadRegStr $1 HKCU "${CLASSES}\.game" ""
    ${If} "$0$1" == "" ; if another program has the type, ours is offered under "Open with"
        WriteRegStr HKCU "${CLASSES}\.game" "" "${RECORD_TYPE}"
    ${EndIf}
    !insertmacro AnnounceFileTypes
    !insertmacro EditPath $INSTDIR

    WriteRegStr HKCU "${APPS_ENTRY}" DisplayName "${TITLE}"
    WriteRegStr HKCU "${APPS_ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${APPS_ENTRY}" DisplayIcon '"${APP}",0'
    WriteRegStr HKCU "${APPS_ENTRY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${APPS_ENTRY}" UninstallString '"${UNINSTALLER}"'
    WriteRegStr HKCU "${APPS_ENTRY}" QuietUninstallString '"${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${APPS_ENTRY}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${APPS_ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${APPS_ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemoveApp
    RMDir $INSTDIR
    Delete "${SHORTCUT}"

    DeleteRegKey HKCU "${CLASSES}\${RECORD_TYPE}"
    DeleteRegValue HKCU "${CLASSES}\.game\OpenWithProgids" "${RECORD_TYPE}"
    ReadRegStr $0 HKCU "${CLASSES}\.game" ""
    ${If} $0 == "${RECORD_TYPE}"
        DeleteRegValue HKCU "${CLASSES}\.game" ""
    ${EndIf}
    DeleteRegKey /ifempty HKCU "${CLASSES}\.game\OpenWithProgids"
    DeleteRegKey /ifempty HKCU "${CLASSES}\.game"
    !insertmacro AnnounceFileTypes
    !insertmacro EditPath ""
    DeleteRegKey HKCU "${APPS_ENTRY}"
SectionEnd
