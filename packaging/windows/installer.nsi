; Installs Soundcheck for one user, with no administrator. packaging/windows/package builds it.
Target amd64-unicode
Name Soundcheck
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Soundcheck"
RequestExecutionLevel user
ManifestDPIAware true
; The .com repeats the .exe, and a dictionary this large stores them once.
SetCompressor /SOLID lzma
SetCompressorDictSize 64

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Soundcheck"
!define TYPE "Soundcheck.Workspace"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

!include LogicLib.nsh
!include MUI2.nsh
!include WinMessages.nsh
!include WordFunc.nsh

!define MUI_ICON "${BUILD}/soundcheck.ico"
!define MUI_UNICON "${BUILD}/soundcheck.ico"
!define MUI_FINISHPAGE_RUN "$INSTDIR\soundcheck.exe"
!insertmacro MUI_PAGE_LICENSE "${FOLDER}/LICENSE.txt"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Leaves the user's PATH in $0, without our folder. NSIS would cut a long one short, so then it
; leaves "long" in $1, and the PATH must not be written.
!macro ReadOtherPaths
    ReadRegStr $0 HKCU Environment Path
    StrLen $2 "$0;;$INSTDIR;"
    StrCpy $1 ""
    ${If} $2 >= 1000
        StrCpy $1 long
    ${ElseIf} $0 == ""
        System::Call 'advapi32::RegGetValueW(p 0xFFFFFFFF80000001, w "Environment", w "Path", i 0x1000FFFF, p 0, p 0, *i 0 r2)'
        ${If} $2 > 8
            StrCpy $1 long
        ${EndIf}
    ${EndIf}
    ${WordReplace} ";$0;" ";$INSTDIR;" ";" "+" $0
    StrCpy $0 $0 -1 1
!macroend

!macro AnnounceChanges
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
    System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
!macroend

Section
    SetOutPath $INSTDIR
    File /r "${FOLDER}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    ; The working folder of the shortcut, and so where a first dialog opens.
    SetOutPath $DOCUMENTS
    CreateShortcut "$SMPROGRAMS\Soundcheck.lnk" "$INSTDIR\soundcheck.exe"

    WriteRegStr HKCU "Software\Classes\.soundcheck" "" "${TYPE}"
    WriteRegStr HKCU "Software\Classes\${TYPE}" "" "Soundcheck workspace"
    WriteRegStr HKCU "Software\Classes\${TYPE}\DefaultIcon" "" "$INSTDIR\soundcheck.exe,0"
    WriteRegStr HKCU "Software\Classes\${TYPE}\shell\open\command" "" '"$INSTDIR\soundcheck.exe" "%1"'

    WriteRegStr HKCU "${ENTRY}" DisplayName Soundcheck
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\soundcheck.exe"
    WriteRegStr HKCU "${ENTRY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1

    !insertmacro ReadOtherPaths
    ${If} $1 == long
        MessageBox MB_OK "Your PATH is too long for this installer to change safely. To use Soundcheck's commands, add this folder to it yourself:$\n$INSTDIR" /SD IDOK
    ${ElseIf} $0 == ""
        WriteRegExpandStr HKCU Environment Path $INSTDIR
    ${Else}
        WriteRegExpandStr HKCU Environment Path "$0;$INSTDIR"
    ${EndIf}
    !insertmacro AnnounceChanges
SectionEnd

; Workspaces, settings and recovered work stay.
Section Uninstall
    !include "${BUILD}/removals.nsh"
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
    Delete "$SMPROGRAMS\Soundcheck.lnk"

    ReadRegStr $0 HKCU "Software\Classes\.soundcheck" ""
    ${If} $0 == "${TYPE}"
        DeleteRegKey HKCU "Software\Classes\.soundcheck"
    ${EndIf}
    DeleteRegKey HKCU "Software\Classes\${TYPE}"
    DeleteRegKey HKCU "${ENTRY}"

    !insertmacro ReadOtherPaths
    ${If} $1 != long
        WriteRegExpandStr HKCU Environment Path $0
    ${EndIf}
    !insertmacro AnnounceChanges
SectionEnd
