#!/bin/sh
# Дважды щёлкните, чтобы запустить «Кончинку». / Double-click to start Konchinka.
cd "$(dirname "$0")" || exit 1
PATH="$PWD/.uv/bin:$PATH:$HOME/.local/bin:/opt/homebrew/bin"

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
uv run --frozen --no-dev konchinka serve --open "$@" ||
  fail "Не удалось запустить: причина выше. / It could not start: the reason is above."
