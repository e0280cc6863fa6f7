; The desk's installer. The script `package` runs this in build/windows, and defines VERSION and OUT.
Target amd64-unicode
ManifestDPIAware true
SetCompressor /SOLID lzma
Name "Counterfoil"
OutFile "${OUT}"
BrandingText "Counterfoil ${VERSION}"

!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Counterfoil"
!define PROGRAM "$INSTDIR\counterfoil-desk.exe"

; It installs for the one user, which needs no rights. An administrator is also offered all users.
!define MULTIUSER_EXECUTIONLEVEL Highest
!define MULTIUSER_MUI
!define MULTIUSER_INSTALLMODE_COMMANDLINE
!define MULTIUSER_INSTALLMODE_DEFAULT_CURRENTUSER
!define MULTIUSER_INSTALLMODE_DEFAULT_REGISTRY_KEY "${KEY}"
!define MULTIUSER_INSTALLMODE_DEFAULT_REGISTRY_VALUENAME "InstallLocation"
!define MULTIUSER_INSTALLMODE_INSTDIR "Counterfoil"
!define MULTIUSER_INSTALLMODE_INSTDIR_REGISTRY_KEY "${KEY}"
!define MULTIUSER_INSTALLMODE_INSTDIR_REGISTRY_VALUENAME "InstallLocation"
!define MULTIUSER_USE_PROGRAMFILES64
!include MultiUser.nsh
!include MUI2.nsh

!define MUI_ICON counterfoil-desk.ico
!define MUI_UNICON counterfoil-desk.ico
!insertmacro MUI_PAGE_WELCOME
!insertmacro MULTIUSER_PAGE_INSTALLMODE
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; It speaks the language of Windows.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese
LangString STILL_OPEN ${LANG_ENGLISH} "Counterfoil is open. Close it, and try again."
LangString STILL_OPEN ${LANG_SIMPCHINESE} "Counterfoil 正在运行。请先关闭，然后重试。"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "Counterfoil"
VIAddVersionKey /LANG=0 FileDescription "Counterfoil Setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "The Counterfoil authors"

; Windows cannot replace the files of a program that is running, and half an upgrade would not start.
!macro RequireClosed
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    FileOpen $0 "${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(STILL_OPEN)" /SD IDCANCEL IDRETRY +2
    Abort "$(STILL_OPEN)"
  ${Loop}
!macroend

Function .onInit
  !insertmacro MULTIUSER_INIT
FunctionEnd

Function un.onInit
  !insertmacro MULTIUSER_UNINIT
FunctionEnd

Section
  !insertmacro RequireClosed
  SetOutPath "$INSTDIR"
  File /r "files\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Counterfoil.lnk" "${PROGRAM}"

  WriteRegStr SHCTX "${KEY}" DisplayName "Counterfoil"
  WriteRegStr SHCTX "${KEY}" DisplayVersion "${VERSION}"
  WriteRegStr SHCTX "${KEY}" DisplayIcon "${PROGRAM}"
  WriteRegStr SHCTX "${KEY}" Publisher "The Counterfoil authors"
  WriteRegStr SHCTX "${KEY}" InstallLocation "$INSTDIR"
  WriteRegStr SHCTX "${KEY}" UninstallString '"$INSTDIR\uninstall.exe" /$MultiUser.InstallMode'
  WriteRegStr SHCTX "${KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /$MultiUser.InstallMode /S'
  WriteRegDWORD SHCTX "${KEY}" NoModify 1
  WriteRegDWORD SHCTX "${KEY}" NoRepair 1
SectionEnd

; Each user's settings stay.
Section Uninstall
  !insertmacro RequireClosed
  !include removal.nsh
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Counterfoil.lnk"
  DeleteRegKey SHCTX "${KEY}"
SectionEnd
