import os

wsgi_app = "konchinka_site.asgi"
worker_class = "uvicorn_worker.UvicornWorker"
bind = "0.0.0.0:8000"
workers = int(os.environ.get("WEB_CONCURRENCY", 2))
keepalive = 75  # longer than the proxy's, so that it never reuses a connection that is closing
forwarded_allow_ips = ""  # the site reads the proxy's headers itself
control_socket_disable = True
