@echo off
rem Runs the formatter's check, the static checks and every test.
mvn -B --no-transfer-progress -f "%~dp0..\pom.xml" -Pchecks clean verify %*
