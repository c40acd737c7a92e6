; Installs FOLDER for one user, with no administrator. REMOVAL is the list of commands that delete its files.

!include common.nsh
!include app_id.nsh
!include MUI2.nsh
SetCompressor /SOLID lzma
BrandingText "mazegui ${VERSION}"

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\mazegui"
InstallDir "$LOCALAPPDATA\Programs\mazegui"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\mazegui.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(work_stays)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE TradChinese

LangString maze ${LANG_ENGLISH} "Maze"
LangString maze ${LANG_TRADCHINESE} "迷宮"
LangString lesson ${LANG_ENGLISH} "Maze lesson"
LangString lesson ${LANG_TRADCHINESE} "迷宮課程"
LangString handin ${LANG_ENGLISH} "Maze hand-in"
LangString handin ${LANG_TRADCHINESE} "迷宮作業檔"
LangString in_use ${LANG_ENGLISH} "mazegui is running, or its folder cannot be changed. Close mazegui, then try again."
LangString in_use ${LANG_TRADCHINESE} "mazegui 正在執行，或它的資料夾無法變更。請關閉 mazegui 後再試一次。"
LangString work_stays ${LANG_ENGLISH} "mazegui will be removed. Your mazes, scripts, lessons and settings stay."
LangString work_stays ${LANG_TRADCHINESE} "即將移除 mazegui。你的迷宮、腳本、課程與設定都會保留。"

; Windows lets nobody write to a library that is loaded.
!macro WaitUntilClosed
  ${DoWhile} ${FileExists} "$INSTDIR\python\python3.dll"
    ClearErrors
    FileOpen $0 "$INSTDIR\python\python3.dll" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(in_use)" /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
!macroend

!macro Associate KIND
  WriteRegStr HKCU "Software\Classes\.${KIND}" "" "mazegui.${KIND}"
  WriteRegStr HKCU "Software\Classes\mazegui.${KIND}" "" "$(${KIND})"
  WriteRegStr HKCU "Software\Classes\mazegui.${KIND}" AppUserModelID "${APP_ID}"
  WriteRegStr HKCU "Software\Classes\mazegui.${KIND}\DefaultIcon" "" "$INSTDIR\mazegui.exe,0"
  WriteRegStr HKCU "Software\Classes\mazegui.${KIND}\shell\open\command" "" '"$INSTDIR\mazegui.exe" "%1"'
!macroend

; Another program may have taken the suffix since.
!macro Dissociate KIND
  DeleteRegKey HKCU "Software\Classes\mazegui.${KIND}"
  ReadRegStr $0 HKCU "Software\Classes\.${KIND}" ""
  ${If} $0 == "mazegui.${KIND}"
    DeleteRegValue HKCU "Software\Classes\.${KIND}" ""
    DeleteRegKey /ifempty HKCU "Software\Classes\.${KIND}"
  ${EndIf}
!macroend

Section
  !insertmacro WaitUntilClosed
  ; Only the earlier version knows its own files.
  ${If} ${FileExists} "$INSTDIR\uninstall-mazegui.exe"
    ExecWait '"$INSTDIR\uninstall-mazegui.exe" /S _?=$INSTDIR'
  ${EndIf}
  SetOutPath "$INSTDIR"
  File /r "${FOLDER}/*"
  WriteUninstaller "$INSTDIR\uninstall-mazegui.exe"
  SetOutPath "$PROFILE"  ; where the shortcut starts
  CreateShortcut "$SMPROGRAMS\mazegui.lnk" "$INSTDIR\mazegui.exe"
  !insertmacro GiveAppId "$SMPROGRAMS\mazegui.lnk"
  !insertmacro Associate maze
  !insertmacro Associate lesson
  !insertmacro Associate handin
  ${RefreshShellIcons}
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "mazegui"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\mazegui.exe,0"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall-mazegui.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall-mazegui.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro WaitUntilClosed
  !include "${REMOVAL}"
  Delete "$INSTDIR\uninstall-mazegui.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\mazegui.lnk"
  !insertmacro Dissociate maze
  !insertmacro Dissociate lesson
  !insertmacro Dissociate handin
  ${RefreshShellIcons}
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
