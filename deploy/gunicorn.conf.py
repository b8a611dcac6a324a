import os

wsgi_app = "konchinka_site.asgi"
worker_class = "uvicorn_worker.UvicornWorker"
bind = "127.0.0.1:8000"  # the proxy's headers are believed, so nobody else may reach the port
workers = int(os.environ.get("WEB_CONCURRENCY", 2))
keepalive = 75  # longer than the proxy's, so that it never reuses a connection that is closing
forwarded_allow_ips = ""  # the site reads the proxy's headers itself
control_socket_disable = True


def on_starting(server):
    """Each process sizes its pool of connections by this, which `--workers` may have overridden."""
    os.environ["WEB_CONCURRENCY"] = str(server.cfg.workers)
