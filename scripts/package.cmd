@echo off
rem scripts\package windows-x64, macos-arm64 or macos-x64 makes that system's zip. A JDK for it may follow.
setlocal
set JDK=
if not "%~2"=="" set JDK="%~f2\."
cd /d "%~dp0.."
call mvn -B -q --projects src/pack compile || exit /b 1
java -cp target\modules\backlot-pack\classes dev.backlot.pack.Packager %1 %JDK%
