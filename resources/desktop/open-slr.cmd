@echo off
rem What a double click on a replay runs. A build without the workbench shows the replay's report in the browser.
setlocal
if exist "%~dp0sightline-workbench.exe" (
    "%~dp0sightline.exe" open "%~1"
    exit /b
)
set "page=%TEMP%\sightline-%~n1.html"
"%~dp0sightline.exe" report "%~1" -o "%page%"
if errorlevel 2 (
    pause
    exit /b 2
)
start "" "%page%"
