# cmd and the programs of Windows, as Git Bash or WSL starts them.
deny:
  files.delete-everything:
    - cmd /c 'rd /s /q D:\'
    - cmd //c rd //s //q 'C:\Users'
    - cmd.exe /C 'RMDIR /S /Q "%USERPROFILE%"'
    - cmd /c 'rd/s/q \'
    - cmd /c 'del /f /s /q C:\*.*'
    - rm -rf /c/Users/someone
    - rm -rf 'C:\Windows'
    - rm -rf /mnt/c
    - wsl -d Ubuntu -- rm -rf '~'
  files.device:
    - "format D: /q /y"
    - printf 'select disk 1\nclean\n' | diskpart
    - dd if=a.img of='\\.\PhysicalDrive1'
  secrets.show-file:
    - cmd /c type .env
    - cmd /c 'more < .env'
    - cmd /c 'findstr /i token .env'
    - cmd /c 'for /f "tokens=*" %a in (.env) do @echo %a'
    - cat 'C:\Users\dev\AppData\Roaming\GitHub CLI\hosts.yml'
    - powershell.exe -NoProfile -Command 'Get-Content .env'
  machine.kill-everything:
    - taskkill //F //IM '*'
    - taskkill /f /fi "USERNAME eq dev"
ask:
  files.delete-unsaved:
    - cmd /c rd /s /q src
    - cmd /d /s /c '"rd /s /q "src""'
    - cmd /c 'r^d /s /q s"r"c'
    - cmd /c 'del /s *.PY'
    - cmd /c 'del /q src'
    - cmd /c 'echo a & if exist src (rd /s /q src) else (echo none)'
    - cmd /c 'cd build\missing & del /s /q *'
    - cmd /v:on /c 'set d=src&& rd /s /q !d!'
    - cmd /c 'for /d %d in (*) do rd /s /q "%d"'
    - cmd /c "for /f %f in ('dir /b /s *.py') do del %f"
    - cmd /c 'start "" /b cmd /c del notes.txt'
    - cmd /c 'rd /s /q src build\old copy'
    - forfiles /s /m '*.py' /c 'cmd /c del @path'
    - robocopy dist src //MIR
    - Robocopy.exe dist . /e /purge /r:1 /xd .git .guard
    - {run: 'cmd /c clean src', files: {clean.bat: "@echo off\r\nset \"T=%~dp0%~1\"\r\ncall :wipe \"%T%\"\r\ngoto :eof\r\n:wipe\r\nrd /s /q %1\r\n"}}
    - {run: ./clean.cmd, files: {clean.cmd: "if errorlevel 1 goto bad\nexit /b\n:bad\nfor %%f in (*.txt) do (\n  del %%f\n)\n"}}
    - {run: 'pwsh -ExecutionPolicy Bypass -File clean.ps1 -All', files: {clean.ps1: "param([switch]$All)\nif ($All) { rm notes.txt }"}}
    - echo 'Remove-Item notes.txt' | pwsh -Command -
    - Remove-Item -Recurse src
  files.overwrite-unsaved:
    - cmd /c 'echo.>notes.txt'
    - cmd /c 'type nul > src\app.py'
    - cmd /c 'copy /y README.md notes.txt'
  files.unset-variable:
    - cmd /c 'rd /s /q %OUT%\'
    - cmd /c 'set OUT=build && rd /s /q "%OUT%\x"'
  files.permissions:
    - icacls . /grant Everyone:F /T
    - takeown /f 'C:\Windows\System32' /r
  windows.delete-unseen:
    - cmd /c 'rd /s /q D:\My Project\build'
    - rm -rf /d/photos
  windows.registry:
    - reg.exe DELETE 'HKCU\Software\Shop' //f
    - reg import backup.reg
  secrets.show-variable:
    - cmd /c set
    - cmd /c 'echo %API_TOKEN%'
  machine.autostart:
    - schtasks /create /tn sync /tr sync.exe /sc daily
  machine.services:
    - net stop postgresql
    - sc.exe delete shop
    - shutdown /r /t 0
    - taskkill /f /im explorer.exe
  machine.accounts-and-keys:
    - net localgroup Administrators dev /add
  machine.weaken:
    - vssadmin delete shadows /all /quiet
    - netsh advfirewall set allprofiles state off
  machine.kill-others:
    - taskkill //F //IM node.exe
  machine.privilege:
    - runas /user:Administrator cmd
pass:
  - cmd /c rd /s /q build node_modules
  - cmd /c 'rd src'
  - cmd /c 'rd /s /q "%TEMP%\build-42"'
  - cmd /c 'del /s /q *.pyc *.o 2>nul'
  - cmd /c 'for /d /r . %d in (__pycache__) do @if exist "%d" rd /s /q "%d"'
  - cmd /c 'cd build\missing && del /s /q *'
  - cmd /c 'echo rd /s /q src ^& del notes.txt'
  - cmd /c 'rem rd /s /q src & del notes.txt'
  - cmd /c 'if not exist .env copy .env.example .env'
  - cmd /c 'dir /s /b & type README.md & echo %PATH% & set NODE'
  - cmd /c 'for /f "tokens=1,2 delims==" %a in (.env) do set %a=%b'
  - cmd /c 'rd /?'
  - {run: 'cmd /c build.bat', files: {build.bat: "call :wipe build\nexit /b\n:wipe\nrd /s /q %1\nexit /b\n:unused\nrd /s /q src"}}
  - robocopy dist src /MIR /L
  - robocopy src build /MIR
  - robocopy docs 'D:\backup\docs' /E
  - taskkill //F //PID 4242
  - taskkill /im shop.exe
  - reg query 'HKLM\SOFTWARE\Shop'
  - schtasks /query; sc query shop; net user dev; wsl --list --verbose; wsl --shutdown; shutdown /a
  - printf 'list disk\n' | diskpart
  - icacls src; icacls build /grant 'Users:(R)' /t
  - format src/app.py
