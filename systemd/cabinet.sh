#!/bin/sh
# The installed firmware's command line, working on the service's data.
export STATE_DIRECTORY=/var/lib/cabinet
exec /opt/cabinet/current/bin/python -I -m cabinet "$@"
