#!/bin/sh
# Дважды щёлкните, чтобы запустить «Кончинку». / Double-click to start Konchinka.
cd "$(dirname "$0")" || exit 1
PATH="$PWD/.uv/bin:$PATH:$HOME/.local/bin:/opt/homebrew/bin"
# Always uv's own Python: one that is installed may be too old or too new for the libraries.
export UV_PYTHON=3.11 UV_PYTHON_PREFERENCE=only-managed
export UV_PROJECT_ENVIRONMENT=.uv/env UV_LINK_MODE=copy

fail() {
  echo "$1"
  read -r _ # or the window would close before this is read
  exit 1
}

if ! command -v uv >/dev/null; then
  echo "Первый запуск займёт несколько минут. / The first start takes a few minutes."
  curl -LsSf https://astral.sh/uv/install.sh | UV_UNMANAGED_INSTALL="$PWD/.uv/bin" sh
  command -v uv >/dev/null || fail "Для первого запуска нужен интернет. / The first start needs the internet."
fi
# Only the libraries are installed, so nothing records this folder's path, and it can be moved.
uv sync --frozen --no-dev --no-install-project --no-compile-bytecode &&
  .uv/env/bin/python konchinka_site/locale/compile_translations.py &&
  .uv/env/bin/python manage.py serve --open "$@" ||
  fail "«Кончинка» остановилась с ошибкой: причина выше. / Konchinka has stopped with an error: the reason is above."
