FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/app uv sync --locked --no-dev --no-editable --compile-bytecode

FROM python:3.11-slim
COPY --from=build /app /app
COPY deploy/gunicorn.conf.py /app/
# Copies go here. A new volume takes its owner from the image.
RUN install --directory --owner nobody --mode 700 /data
VOLUME /data
ENV PATH=/app/bin:$PATH KONCHINKA_DATA_DIR=/data
USER nobody
EXPOSE 8000
# The proxy is in another container. Do not publish this port.
CMD ["gunicorn", "-c", "/app/gunicorn.conf.py", "--bind", "0.0.0.0:8000"]
