; Installs for one user, with no administrator's rights. release/windows.py gives the definitions.
; Chats and downloaded models are in $LOCALAPPDATA\Inglenook, which nothing here touches.

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor lzma

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define WINDOW "$INSTDIR\inglenook-window.exe"
!define COMMAND "$INSTDIR\inglenook.exe"
!define SHORTCUT "$SMPROGRAMS\Inglenook.lnk"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Inglenook"

Name Inglenook
BrandingText "Inglenook ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Inglenook"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName Inglenook
VIAddVersionKey FileDescription "Inglenook Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "${PUBLISHER}"

!ifdef SIGN
    !finalize `${SIGN} "%1"` = 0
    !uninstfinalize `${SIGN} "%1"` = 0
!endif

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!ifdef MODELS
    !define MODEL_NOTE "It comes with its models, so it needs no internet."
!else
    !define MODEL_NOTE "When it first starts, it helps you to download its models. After that it needs no internet."
!endif
!define MUI_WELCOMEPAGE_TEXT "Inglenook is an assistant that remembers you and runs on your own computer.$\n$\n\
    ${MODEL_NOTE}$\n$\nIt is installed for you alone. If you have used it before, your chats and memories stay."
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Inglenook will be removed. Your chats and memories stay, encrypted. \
    To destroy them too, first use Erase in Inglenook's Settings."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Refuse text
    MessageBox MB_ICONSTOP "${text}" /SD IDOK
    SetErrorLevel 2
    Quit
!macroend

; A program that is running cannot be opened for writing.
!macro WaitUntilClosed program
    ${DoWhile} ${FileExists} "${program}"
        ClearErrors
        FileOpen $0 "${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Inglenook is open. Close it, then choose Retry." /SD IDCANCEL IDCANCEL`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

; Only what is ours, and only where the app is, since /D= may name a folder that holds other things.
!macro RemoveProgram
    !insertmacro WaitUntilClosed "${WINDOW}"
    !insertmacro WaitUntilClosed "${COMMAND}"
    ${If} ${FileExists} "$INSTDIR\_internal\inglenook\*.*"
        RMDir /r "$INSTDIR\_internal"
    ${EndIf}
    Delete "${WINDOW}"
    Delete "${COMMAND}"
!macroend

Section Inglenook Program
    !insertmacro RemoveProgram
    SetOutPath $INSTDIR
    File /r "${APP}\*"
    ; The small edition leaves an earlier edition's models in place, so an upgrade needs no large download.
    !ifdef MODELS
        SetOutPath "$INSTDIR\models"
        SetCompress off
        File "${MODELS}\*"
        SetCompress auto
        SetOutPath $INSTDIR
    !endif
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    CreateShortcut "${SHORTCUT}" "${WINDOW}"

    WriteRegStr HKCU "${ENTRY}" DisplayName Inglenook
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "${WINDOW}"
    WriteRegStr HKCU "${ENTRY}" Publisher "${PUBLISHER}"
    WriteRegStr HKCU "${ENTRY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
    !ifdef HOMEPAGE
        WriteRegStr HKCU "${ENTRY}" URLInfoAbout "${HOMEPAGE}"
    !endif
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
    ${GetSize} $INSTDIR /S=0K $0 $1 $2
    WriteRegDWORD HKCU "${ENTRY}" EstimatedSize $0
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    ; A model that came with the app has a checksum beside it.
    FindFirst $0 $1 "$INSTDIR\models\*.sha256"
    ${DoWhile} $1 != ""
        ${GetBaseName} $1 $2
        Delete "$INSTDIR\models\$2.gguf"
        Delete "$INSTDIR\models\$1"
        FindNext $0 $1
    ${Loop}
    FindClose $0
    RMDir "$INSTDIR\models"
    Delete "$INSTDIR\LICENSE.txt"
    Delete "$INSTDIR\THIRD-PARTY-NOTICES.txt"
    Delete "$INSTDIR\Uninstall.exe"
    RMDir $INSTDIR
    Delete "${SHORTCUT}"
    DeleteRegKey HKCU "${ENTRY}"
SectionEnd

Function .onInit
    ${IfNot} ${RunningX64}
    ${OrIfNot} ${AtLeastWin10}
        !insertmacro Refuse "Inglenook needs a 64-bit Windows 10 or newer."
    ${EndIf}
    SectionGetSize ${Program} $0
    ${If} ${FileExists} "${COMMAND}"
        ${GetSize} $INSTDIR /S=0K $1 $2 $3
        IntOp $0 $0 - $1
    ${EndIf}
    IntOp $0 $0 / 1024
    ${GetRoot} $INSTDIR $1
    ${DriveSpace} "$1\" "/D=F /S=M" $2
    ${If} $2 != ""
    ${AndIf} $2 <= $0
        !insertmacro Refuse "Inglenook needs $0 MB on $1, and $2 MB is free. Free some space and start this again."
    ${EndIf}
FunctionEnd
