; For the trial: stores APP_ID as the installer does, but in memory, and writes what it reads back to id.txt.

Target amd64-unicode
OutFile "${EXE}"
RequestExecutionLevel user
SilentInstall silent
!include app_id.nsh

Section
  System::Call 'propsys::PSCreateMemoryPropertyStore(g "${IID_IPropertyStore}", *p.r0)'
  !insertmacro StoreAppId $0
  ; This is System.AppUserModel.ID, as Microsoft's list of properties gives it.
  System::Call '*(&g16 "{9F4C2855-9F79-4B39-A8D0-E1D42DE1D5F3}", &i4 5)p.r1'
  System::Call '*${SYSSTRUCT_PROPVARIANT}()p.r2'
  ${IPropertyStore::GetValue} $0 '(r1, r2)'
  System::Call 'propsys::PropVariantToString(p r2, w .r3, i ${NSIS_MAX_STRLEN})'
  FileOpen $4 "$EXEDIR\id.txt" w
  FileWrite $4 $3
  FileClose $4
SectionEnd
