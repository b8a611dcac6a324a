import os

wsgi_app = "konchinka_site.wsgi"
bind = "0.0.0.0:8000"
workers = int(os.environ.get("WEB_CONCURRENCY", 2))
threads = 8  # each process has a pool of 10 database connections
keepalive = 75  # longer than the proxy's, so that it never reuses a connection that is closing
control_socket_disable = True
