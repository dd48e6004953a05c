@echo off
rem scripts\package windows-x64, macos-arm64 or macos-x64 makes that system's zip. A JDK for it may follow.
setlocal
set JDK=
if not "%~2"=="" set JDK="%~f2\."
cd /d "%~dp0.."
call mvn -B -q --projects src/tools/pack compile org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies -DincludeScope=runtime || exit /b 1
java -cp "target\modules\backlot-pack\classes;target\modules\backlot-pack\dependency\*" dev.backlot.pack.Packager %1 %JDK%
