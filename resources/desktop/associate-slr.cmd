@echo off
rem Has this user's .slr files open with the Sightline in this folder. With the argument "remove", it undoes that.
setlocal
set classes=HKCU\Software\Classes
if "%~1" == "remove" goto remove

reg add %classes%\.slr /f /ve /d Sightline.Replay >nul
if errorlevel 1 exit /b 1
reg add %classes%\Sightline.Replay /f /ve /d "Sightline replay" >nul
if errorlevel 1 exit /b 1
set verb=%classes%\Sightline.Replay\shell\open\command
set "program=%~dp0bin\sightline-workbench.exe"
setlocal EnableDelayedExpansion
reg add %verb% /f /ve /d "\"!program!\" \"%%1\"" >nul
if errorlevel 1 exit /b 1
echo Replays now open with Sightline.
exit /b 0

:remove
reg delete %classes%\Sightline.Replay /f >nul
reg delete %classes%\.slr /f /ve >nul
