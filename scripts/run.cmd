@echo off
rem Builds Backlot and runs it: on the demo folder by default.
setlocal
call mvn -B -q -f "%~dp0..\pom.xml" -Dmaven.test.skip=true -Darchive.skip=true --projects src/tools/dist --also-make package || exit /b 1
if "%~1"=="" "%~dp0..\target\backlot\bin\backlot.bat" "%~dp0..\assets"
"%~dp0..\target\backlot\bin\backlot.bat" %*
