@echo off
rem Opens the window, and leaves no console behind.
setlocal
set BACKLOT_DETACHED=1
"%~dp0bin\backlot.bat" %*
