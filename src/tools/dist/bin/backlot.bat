@echo off
rem Starts Backlot from wherever this folder is. BACKLOT_OPTS adds options for Java.
setlocal
for %%F in ("%~dp0..") do set "BACKLOT_HOME=%%~fF"
set "BACKLOT_LIB=%BACKLOT_HOME%\lib"
if not exist "%BACKLOT_LIB%\native\windows" goto otherSystem

set "BACKLOT_BIN="
if defined JAVA_HOME set "BACKLOT_BIN=%JAVA_HOME%\bin\"
if exist "%BACKLOT_HOME%\runtime\bin\java.exe" set "BACKLOT_BIN=%BACKLOT_HOME%\runtime\bin\"
if not defined BACKLOT_BIN for %%J in (java.exe) do set "BACKLOT_BIN=%%~dp$PATH:J"
if not exist "%BACKLOT_BIN%java.exe" goto noJava

set BACKLOT_MODE=window
for %%C in (inspect render compile check find tag copy export report diff attach plugins cache -h --help --version) do if "%~1"=="%%C" set BACKLOT_MODE=command
set BACKLOT_FX=-XX:TieredStopAtLevel=1
if "%~1"=="compile" set BACKLOT_FX="-XX:CompilerDirectivesFile=%BACKLOT_LIB%\command.directives"
if %BACKLOT_MODE%==window set BACKLOT_FX=--module-path "%BACKLOT_LIB%\javafx" --add-modules javafx.controls

rem Backlot.cmd asks for a Java that has no console, and does not wait for it.
set BACKLOT_JAVA="%BACKLOT_BIN%java.exe"
if defined BACKLOT_DETACHED set BACKLOT_JAVA=start "" "%BACKLOT_BIN%javaw.exe"
set BACKLOT_DETACHED=

%BACKLOT_JAVA% "@%BACKLOT_LIB%\common.options" "@%BACKLOT_LIB%\%BACKLOT_MODE%.options" %BACKLOT_FX% "-Dbacklot.lib=%BACKLOT_LIB%" "-Dorg.lwjgl.librarypath=%BACKLOT_LIB%\native" "-Djava.library.path=%BACKLOT_LIB%\native" %BACKLOT_OPTS% -cp "%BACKLOT_LIB%\*" dev.backlot.Main %*
exit /b %ERRORLEVEL%

:otherSystem
echo This copy of Backlot was built for another system. See docs\install.md. 1>&2
exit /b 1

:noJava
echo Backlot needs Java 17 or later. Install it, or set JAVA_HOME to its folder. 1>&2
if defined BACKLOT_DETACHED pause
exit /b 1
