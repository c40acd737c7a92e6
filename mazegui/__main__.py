"""`python -m mazegui`."""

import sys

from mazegui.cli import main

sys.exit(main())
