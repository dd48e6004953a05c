@echo off
rem Starts Backlot from wherever this folder is. BACKLOT_OPTS adds options for Java.
setlocal
for %%F in ("%~dp0..\lib") do set "BACKLOT_LIB=%%~fF"

if not exist "%BACKLOT_LIB%\native\windows" (
  echo This copy of Backlot was built for another system. See docs\install.md. 1>&2
  exit /b 1
)

set "BACKLOT_JAVA=java"
if defined JAVA_HOME set "BACKLOT_JAVA=%JAVA_HOME%\bin\java.exe"
if not defined JAVA_HOME where /q java || goto noJava
if defined JAVA_HOME if not exist "%BACKLOT_JAVA%" goto noJava

set BACKLOT_MODE="@%BACKLOT_LIB%\window.options" --module-path "%BACKLOT_LIB%\javafx" --add-modules javafx.controls
for %%C in (inspect render compile check find tag copy export report diff attach plugins cache -h --help --version) do (
  if "%~1"=="%%C" set BACKLOT_MODE="@%BACKLOT_LIB%\command.options"
)
rem The first release opened a folder that has the name of a later command.
for %%C in (find tag copy export report diff attach) do (
  if "%~1"=="%%C" if "%~2"=="" if exist "%%C" set BACKLOT_MODE="@%BACKLOT_LIB%\window.options" --module-path "%BACKLOT_LIB%\javafx" --add-modules javafx.controls
)

"%BACKLOT_JAVA%" "@%BACKLOT_LIB%\common.options" %BACKLOT_MODE% "-Dbacklot.lib=%BACKLOT_LIB%" ^
  "-Dorg.lwjgl.librarypath=%BACKLOT_LIB%\native" "-Djava.library.path=%BACKLOT_LIB%\native;%PATH%" ^
  %BACKLOT_OPTS% -cp "%BACKLOT_LIB%\*" dev.backlot.Main %*
exit /b %ERRORLEVEL%

:noJava
echo Backlot needs Java 17 or later. Install it, or set JAVA_HOME to its folder. 1>&2
exit /b 1
