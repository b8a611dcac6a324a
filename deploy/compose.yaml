# docs/hosting.md says what goes into .env, beside this file.
name: konchinka

x-app: &app
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  environment:
    KONCHINKA_URL: ${KONCHINKA_URL:?}
    KONCHINKA_NEW_CLUBS: ${KONCHINKA_NEW_CLUBS:-true}
    SECRET_KEY: ${SECRET_KEY:?}
    DATABASE_URL: postgres://konchinka:${POSTGRES_PASSWORD:?}@postgres/konchinka
    CELERY_BROKER_URL: redis://redis/0
    WEB_CONCURRENCY: ${WEB_CONCURRENCY:-2}
  volumes: [copies:/data]
  depends_on:
    migrate:
      condition: service_completed_successfully

services:
  migrate:
    <<: *app
    command: konchinka migrate
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *app
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://localhost:8000/healthz')"]

  worker:
    <<: *app
    command: konchinka worker

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: konchinka
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, konchinka]
      interval: 3s
      retries: 20

  # It holds only wake-up calls, so it keeps nothing on disk.
  redis:
    image: redis:7
    command: [redis-server, --save, ""]
    restart: unless-stopped

  caddy:
    image: caddy:2
    # Caddy would take a trailing slash for a path.
    command: [sh, -c, 'KONCHINKA_URL="$${KONCHINKA_URL%/}" exec caddy run --config /etc/caddy/Caddyfile']
    restart: unless-stopped
    environment:
      KONCHINKA_URL: ${KONCHINKA_URL:?}
      KONCHINKA_UPSTREAM: web:8000
    ports: ["80:80", "443:443"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, caddy:/data]

volumes:
  copies:
  postgres:
  caddy:
