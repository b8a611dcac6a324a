@echo off
rem Double-click to start Konchinka.
chcp 65001 >nul
setlocal
cd /d "%~dp0"
set "PATH=%~dp0.uv\bin;%PATH%;%USERPROFILE%\.local\bin"
rem Always uv's own Python: one that is installed may be 32-bit, too new, or the Store's.
rem rustworkx has no build for ARM Windows, which runs this one all the same.
set "UV_PYTHON=cpython-3.11-windows-x86_64-none"
set "UV_PYTHON_PREFERENCE=only-managed"
set "UV_PROJECT_ENVIRONMENT=.uv\env"
rem OneDrive refuses hard links.
set "UV_LINK_MODE=copy"
set "PYTHONUTF8=1"

if not exist pyproject.toml (
  echo Сначала распакуйте архив: правая кнопка, «Извлечь всё». / First unpack the archive: right-click, Extract All.
  goto failed
)
where /q uv && goto start
echo Первый запуск займёт несколько минут. / The first start takes a few minutes.
set "UV_UNMANAGED_INSTALL=%~dp0.uv\bin"
set "PSModulePath="
powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
where /q uv && goto start
echo Для первого запуска нужен интернет. / The first start needs the internet.
goto failed

:start
rem Only the libraries are installed, so nothing records this folder's path: it can be moved, or be Cyrillic.
rem A crash has a negative exit code, which "if errorlevel 1" would miss.
uv sync --frozen --no-dev --no-install-project --no-compile-bytecode
if %errorlevel% neq 0 goto broken
.uv\env\Scripts\python.exe konchinka_site\locale\compile_translations.py
if %errorlevel% neq 0 goto broken
.uv\env\Scripts\python.exe manage.py serve --open %*
if %errorlevel% equ 0 exit /b 0

:broken
echo «Кончинка» остановилась с ошибкой: причина выше. / Konchinka has stopped with an error: the reason is above. [%errorlevel%]

:failed
pause
exit /b 1
