FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/app uv sync --locked --no-dev --no-editable --compile-bytecode

FROM python:3.11-slim
COPY --from=build /app /app
COPY deploy/gunicorn.conf.py /app/
ENV PATH=/app/bin:$PATH KONCHINKA_DATA_DIR=/tmp/konchinka
USER nobody
EXPOSE 8000
CMD ["gunicorn", "-c", "/app/gunicorn.conf.py"]
