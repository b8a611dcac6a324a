@echo off
rem Double-click to start Konchinka.
chcp 65001 >nul
setlocal
cd /d "%~dp0"
set "PATH=%~dp0.uv\bin;%PATH%;%USERPROFILE%\.local\bin"
rem rustworkx has no build for ARM Windows, which runs this Python all the same.
if /i "%PROCESSOR_ARCHITECTURE%"=="ARM64" set "UV_PYTHON=cpython-3.12-windows-x86_64-none"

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
uv run --frozen --no-dev konchinka serve --open %*
if not errorlevel 1 exit /b 0
echo Не удалось запустить: причина выше. / It could not start: the reason is above.

:failed
pause
exit /b 1
