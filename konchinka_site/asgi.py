from konchinka_site import wsgi
from konchinka_site.serving.front import Front

application = Front(wsgi.application)
