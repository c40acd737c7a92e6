; Gives a shortcut the AppUserModelID that APP_ID defines. NSIS's own CreateShortcut cannot.

!include LogicLib.nsh
!include Win\COM.nsh
!include Win\Propkey.nsh

; STORE points to an IPropertyStore. This changes $R0 to $R2.
!macro StoreAppId STORE
  System::Call '*${SYSSTRUCT_PROPERTYKEY}(${PKEY_AppUserModel_ID})p.R0'
  System::Call 'shlwapi::SHStrDupW(w "${APP_ID}", *p.R1)'
  System::Call '*${SYSSTRUCT_PROPVARIANT}(${VT_LPWSTR},,p R1)p.R2'
  ${IPropertyStore::SetValue} ${STORE} '($R0, $R2)'
  ${IPropertyStore::Commit} ${STORE} ''
  !insertmacro PropVariantClear $R2
  System::Free $R2
  System::Free $R0
!macroend

; If a step fails, the shortcut stays as it was, and still starts mazegui. This also changes $0 to $3.
!macro GiveAppId SHORTCUT
  !insertmacro ComHlpr_CreateInProcInstance ${CLSID_ShellLink} ${IID_IPersistFile} r0 ""
  ${If} $0 P<> 0
    StrCpy $3 "${SHORTCUT}"
    ${IPersistFile::Load} $0 '(r3, ${STGM_READWRITE}).r2'
    ${IUnknown::QueryInterface} $0 '("${IID_IPropertyStore}", .r1)'
    ${If} $2 = 0
    ${AndIf} $1 P<> 0
      !insertmacro StoreAppId $1
      ${IPersistFile::Save} $0 '(r3, 1)'
    ${EndIf}
    !insertmacro ComHlpr_SafeRelease $1
    ${IUnknown::Release} $0 ''
  ${EndIf}
!macroend
