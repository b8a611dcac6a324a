#!/usr/bin/env python
from konchinka_site.command import main

if __name__ == "__main__":
    main()
